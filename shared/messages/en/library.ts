export const library = {
  'watch-failed.no-watches': 'the system has run out of file watches',
  'watch-failed':
    'This layer cannot be watched ({cause}), so outside edits show up only at the next sweep or on Reload.',
  'dangling-link.in-repository':
    'This link leads outside the repository, or nowhere, so it is not followed.',
  'layer-not-fetched': 'This git layer is not on this computer yet. Fetch it on the Layers screen.',

  'nothing-wrong': 'That file can be read now, so it was left in place.',

  'cannot-open': '{path} could not be opened: {cause}',
  'cannot-open.next': 'Open it from your file manager.',

  'window.unsaved': 'Some changes are not saved yet.',
  'window.leave': 'Leave anyway',
  'window.stay': 'Stay',
  'window.stopped': 'The window stopped ({reason}).',
  'window.reload': 'Reload',
  'window.close': 'Close',
  'stack-not-found': 'That stack no longer exists.',
  'stack-not-found.next': 'Choose another.',
  'stack-name-taken': 'There is already a stack named "{name}".',
  'stack-name-taken.next': 'Choose another name.',
  'last-stack': 'The only stack cannot be removed.',
  'last-stack.next': 'Make another one first.',
  'skill-not-found.at-path': 'There is no skill at {path}.',
  'skill-not-found.at-path.next': 'It may have been moved or deleted, or its layer removed.',
  'job.reading': 'Reading {layer}',
  'job.indexing': 'Indexing {layer} for search',
  'change.stack': 'Changed the stack {name}',
  'change.stack-made': 'Made the stack {name}',
  'change.stack-deleted': 'Deleted the stack {name}',
  'change.switched-on': 'Switched {count, plural, one {{name}} other {# skills}} on',
  'change.switched-off': 'Switched {count, plural, one {{name}} other {# skills}} off',
  'cannot-undo.stack': 'The stack has changed again since, so that was not undone.',
  'cannot-undo.stack.next': 'Change it back on the Layers screen.',
  'near-miss.block':
    'The block list has "{typed}", which is not spelt like "{name}", so this skill is not blocked. Correct the name on the list.',
  'near-miss.allow':
    'The allow list has "{typed}", which is not spelt like "{name}", so this skill is not offered. Correct the name on the list.',
} as const;

export const library = {
  'first-stack.name': 'My skills',
  'first-stack.base': 'Base',
  'first-stack.team': 'Team',
  'outside-layer': 'Outside the library',

  'watch-failed.no-watches': 'the system has run out of file watches',
  'watch-failed':
    'Changes to this layer cannot be noticed at once ({cause}), so edits made in other programs show up after a delay, or on Reload.',
  'dangling-link.in-repository':
    'This link leads outside the repository, or nowhere, so it is not followed.',
  'layer-not-fetched':
    'This git layer is not on this computer yet. Download it on the Layers screen.',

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
  'job.indexing': 'Getting {layer} ready for search',
  'change.stack': 'Changed the stack {name}',
  'change.stack-made': 'Made the stack {name}',
  'change.stack-deleted': 'Deleted the stack {name}',
  'change.stack-renamed': 'Renamed the stack {before} to {name}',
  'change.layers-added':
    'Added {count, plural, one {the layer {layer}} other {# layers}} to {name}',
  'change.layers-removed':
    'Removed {count, plural, one {the layer {layer}} other {# layers}} from {name}',
  'change.layers-moved': 'Changed the order of layers in {name}',
  'change.layer': 'Changed the layer {layer} in {name}',
  'change.layer-on': 'Switched the layer {layer} on in {name}',
  'change.layer-off': 'Switched the layer {layer} off in {name}',
  'change.switched-on': 'Switched {count, plural, one {{name}} other {# skills}} on',
  'change.switched-off': 'Switched {count, plural, one {{name}} other {# skills}} off',
  'cannot-undo.stack': 'The stack has changed again since, so that was not undone.',
  'cannot-undo.stack.next': 'Change it back on the Layers screen.',
  'near-miss.block':
    '"{typed}" is switched off, but this skill is spelt "{name}", so it is still on. Switch it off if agents should not get it.',
  'near-miss.allow':
    'The allow list has "{typed}", but this skill is spelt "{name}", so it is off. Switch it on if agents should get it.',
  'change.examples-moved': 'Moved the examples to a stack of their own',
  'change.own-skills-added': 'Added your tools’ skills',
} as const;

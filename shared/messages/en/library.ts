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
} as const;

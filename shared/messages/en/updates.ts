export const updates = {
  'job.checking-source': 'Checking {source} for updates',
  'job.updating': 'Updating skills',
  'change.updated': 'Updated {name}',
  'change.updated-many': 'Updated skills from their sources',
  'version.updated': 'Updated from {source}',

  'source-has-no-skill': 'The source no longer has {name}. Your copy stays as it is.',
  'source-has-no-skill.next':
    'If it was moved or renamed, add it again from its new place to get its updates.',
  'source-has-no-versions':
    '{name} did not come from a git repository, so it has no branch, tag or commit to choose.',
  'source-has-no-versions.next': 'Check it without naming a version.',
  'no-source': '{name} has no source that Skillstack can check.',
  'no-source.next': 'Import it from its source to get its updates.',
  'update-not-checked': 'Some files of the update to {name} are no longer kept.',
  'update-not-checked.next': 'Check for updates again.',
  'update-does-not-load': 'The new version of {name} does not load, so your copy stays as it is.',
  'update-does-not-load.next': 'Tell its author, and check again later.',
  'update-obstructed':
    'The update adds {file} to {name}, but a folder, file or link of your own is in its way.',
  'update-obstructed.next': 'Rename or move yours, and take the update again.',
  'update-meets-draft':
    'You have unsaved changes to {file} in {name}, which the update changes too.',
  'update-meets-draft.next': 'Save or discard them in the editor first.',
  'update-conflict':
    'You and the source both changed {count, plural, one {one place} other {# places}}, so nothing was changed.',
  'update-conflict.next': 'Open the update in the app’s Library, and choose what to keep.',
  'update-conflict.no-original':
    'It differs from its source in {count, plural, one {one place} other {# places}}. The version that you started from cannot be found, so any of these may be your own edit, and nothing was changed.',
  'update-conflict.no-original.next':
    'Open the update in the app’s Library, and choose what to keep.',
  'changed-on-disk.while-updating':
    'The skill or its update changed while you were looking, so nothing was changed.',
  'changed-on-disk.while-updating.next': 'Look through the update again.',

  'update-note.description': 'The description changed, and with it when the skill is used.',
  'update-note.allowed-tools': 'The tools that it may use without asking changed.',
  'update-note.own-tools': 'It may use these tools without asking.',
  'update-note.licence': 'The licence changed.',
  'update-note.field': 'The field {key} changed.',
  'update-note.script-new': 'A new script, which an agent may run on your computer.',
  'update-note.script-changed': 'A script changed.',
  'update-note.executable': 'This file can now be run as a program.',
  'update-note.not-executable': 'This file can no longer be run as a program.',
  'update-note.address': 'It now comes from {address}.',
  'update-note.moved': 'Its source moved it from {from} to {to}.',
  'update-note.renamed': 'Its source now calls it {theirs}. Here it stays {name}.',
} as const;

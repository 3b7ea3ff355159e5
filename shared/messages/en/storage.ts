export const storage = {
  'settings-unusable.newer':
    'The settings in {path} were saved by a newer version of Skillstack, which you need to open them.',
  'settings-unusable.newer.next':
    'The file was left as it is. Mend it, or set it aside to start with the defaults.',
  'settings-unusable.unreadable': 'The settings in {path} cannot be read: {reason}.',
  'settings-unusable.unreadable.next':
    'The file was left as it is. Mend it, or set it aside to start with the defaults.',
  'settings-unusable.fault': 'The settings in {path} have a fault under "{section}": {reason}.',
  'settings-unusable.fault.next':
    'The file was left as it is. Mend it, or set it aside to start with the defaults.',
  'settings-busy': 'Another Skillstack process is holding the settings, so nothing was changed.',
  'settings-busy.next': 'Try again, or close the other one.',
  'data-unusable.newer': '{path} was saved by a newer version of Skillstack.',
  'data-unusable.newer.next':
    'It was left as it is. Update Skillstack, or set the file aside to start afresh.',
  'data-unusable.damaged': '{path} is damaged ({reason}).',
  'data-unusable.damaged.next':
    'It was left as it is. Restore it from a backup, or set it aside to start afresh.',
  'keychain-locked': 'The system keychain cannot be used: {reason}',
  'keychain-locked.next': 'Unlock it, or enter the key again in Settings.',
} as const;

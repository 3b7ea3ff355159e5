export const attention = {
  'attention.title': 'Needs attention',
  'attention.filter': 'Needs attention {count, number}',
  'attention.command': 'Show what needs attention',
  'attention.keywords': 'problems duplicates broken unfinished tidy',
  'attention.count':
    '{count, plural, one {# thing needs attention} other {# things need attention}}',
  'attention.count-short': '{count, plural, one {# needs attention} other {# need attention}}',
  'attention.some-of': 'Showing {shown, number} of {total, number}.',
  'attention.none': 'Nothing needs attention',
  'attention.none-help':
    'Broken, repeated and unfinished skills will be listed here. To see whether a model picks the right skill, open Tests.',
  'attention.none-here': 'Nothing here needs attention',
  'attention.none-here-help': 'Choose Show all to see the rest of the list.',

  'attention.kind.layer': 'Trouble with layers',
  'attention.kind.broken': 'Broken skills',
  'attention.kind.conflict-copy': 'Conflict copies',
  'attention.kind.duplicate': 'Copies under another name',
  'attention.kind.similar': 'Descriptions that compete',
  'attention.kind.stub': 'Unfinished skills',
  'attention.kind.stale-override': 'Overrides that have fallen behind',
  'attention.kind.update': 'Updates',
  'attention.kind.missing-file': 'Missing files',
  'attention.kind.warning': 'Warnings',
  'attention.of-layer': '{layer}: {problem}',
  'attention.show-all': 'Show all',
  'attention.show-more': 'Show more',
  'attention.more-skills': 'And {count, number} more, which show as you deal with these.',

  'attention.fix': 'Fix…',
  'attention.fix-all': 'Fix all…',
  'attention.switch-off': 'Switch off',
  'attention.switched-off': 'Switched {name} off.',
  'attention.merge': 'Review and merge',
  'attention.review-update': 'See the changes…',
  'attention.open-layers': 'Open Layers',
  'attention.compare': 'Compare…',
  'attention.keep': 'Keep this one',
  'attention.differ': 'These differ',
  'attention.leave': '{count, plural, one {Leave it} other {Leave them}}',
  'attention.told-apart': 'Noted. They come back only if they grow more alike.',
  'attention.left': 'Noted. It comes back only if something new is wrong.',

  'attention.compare-title': 'Compare, and keep one',
  'attention.keep-label': 'Keep',
  'attention.other-label': 'In place of',
  'attention.keep-named': 'Keep {name}',
  'attention.fate.trash': '{name} goes to the trash, with all of its files.',
  'attention.fate.read-only':
    '{name} is switched off and stays where it is, as {layer} is read-only.',
  'attention.fate.copy-below':
    '{name} is switched off and stays where it is, as another copy would take its place.',
  'attention.fate.other-stack':
    '{name} is switched off in this stack and stays where it is, as another stack would be left with neither skill.',
  'attention.fate.holds-others':
    '{name} is switched off and stays where it is, as another skill needs what is in its folder.',
  'attention.differing': 'Not the same in both: {files}',
  'attention.only-in': 'Only in {name}: {files}',
  'attention.more-files': '{count, plural, one {# more file} other {# more files}}',
  'attention.nothing-lost': '{kept} has everything that {name} has.',
  'attention.kept.trashed':
    'Kept {name}, and moved {count, plural, one {{other}} other {# others}} to the trash.',
  'attention.kept.switched-off':
    'Kept {name}, and switched {count, plural, one {{other}} other {# others}} off.',
  'attention.kept.both':
    'Kept {name}. Of the {count, number} others, some are in the trash and the rest are switched off.',

  'attention.dismissed': 'What you said is fine',
  'attention.dismissed-as': '{kind} · {when}',
  'attention.more-names': '{count, plural, one {# other} other {# others}}',
  'attention.take-back': 'List it again',
  'attention.taken-back': 'It is listed again, if it still applies.',
} as const;

export const changeCheck = {
  'some-names': '{names}{more, plural, =0 {} other { and # more}}',
  'setup.before': 'Before the change',
  'setup.after': 'With the change',
  'run-title.check': 'Check of {names}',
  'run-progress.check':
    '{title}{tokens, plural, =0 {} one { (# token so far)} other { (# tokens so far)}}',
  'run-title.no-change': 'Check with no change',
  'skip-reason.not-needed': 'it would not change the answer',
  'count.unsteady': 'Varies too much to tell {cases, number}',

  'check-change.listed':
    'The description of {names} changed. That can change which skill any message loads.',
  'check-change.offered':
    'The fields that say when to offer {names} changed. That can change which skill any message loads.',
  'check-change.renamed': 'Renamed: {names}. That can change which skill any message loads.',
  'check-change.added': 'New: {names}. That can change which skill any message loads.',
  'check-change.gone': 'Removed, switched off or broken, and so no longer offered: {names}.',
  'check-change.content':
    'The instructions or files of {names} changed, which can affect only {count, plural, one {its} other {their}} own tasks.',

  'check-answer.not-safe':
    'Not safe: {harm}, {on}{more, plural, =0 {} one {, and # more case broke} other {, and # more cases broke}}.',
  'check-answer.safe':
    'Safe: {cases, plural, one {the one case that it can affect did not break} other {none of the # cases that it can affect broke}}.',
  'check-answer.by-keyword':
    'Safe, judging by keywords alone: {cases, plural, one {the one case did not break} other {none of # cases broke}}.',
  'check-answer.untested':
    'Safe as far as it is tested: {cases, plural, one {the one case did not break} other {none of # cases broke}}, but {untested} {count, plural, one {has} other {have}} no cases for this change.',
  'check-answer.in-part':
    'Safe as far as it is tested: {cases, plural, one {the one case did not break} other {none of # cases broke}}, but the change can also affect cases that were not run.',
  'check-answer.unsure':
    'No answer yet: {cases, plural, =0 {no case is finished} one {the one case finished so far did not break} other {none of the # cases finished so far broke}}.',
  'check-answer.no-change': 'Nothing that an agent gets has changed, so there is nothing to check.',
  'check-answer.no-cases':
    'Not checked: there is no test case that covers this change and can be run.',
  'check-harm.taken':
    '{taker} now takes {count, plural, one {# message} other {# messages}} meant for {skill}',
  'check-harm.lost':
    '{skill} no longer loads for {count, plural, one {# message} other {# messages}} meant for it',
  'check-harm.attracts':
    '{skill} now takes {count, plural, one {# message that is} other {# messages that are}} not meant for it',
  'check-harm.task':
    '{count, plural, one {# task} other {# tasks}} of {skill} now {count, plural, one {fails} other {fail}}',
  'check-on.all': 'on {count, plural, =2 {both} other {all #}} models',
  'check-on.some': 'on {models}',

  'check-gap.open':
    '{cases, plural, one {# case} other {# cases}} of {names} {cases, plural, one {was} other {were}} left out or not finished.',
  'check-gap.unscored':
    '{cases, plural, one {# case has} other {# cases have}} no answer, because trials ended in an error.',
  'check-gap.broken':
    '{skill} no longer loads, and has no cases that would show it. Fix it, or remove it.',
  'check-gap.limit':
    'One run can have {limit, number} cases, so those of the least related skills were left out: {names}.',
  'check-note.untested':
    '{names} {count, plural, one {has} other {have}} no cases for this change.',
  'check-note.not-in-use':
    'This copy of {name} is overridden or switched off, so no agent gets it.',
  'check-note.unsaved': 'This check is about unsaved text, which the saved skill may not have.',
  'check-note.glanced':
    '{cases, plural, one {The least related case was} other {The # least related cases were}} tried once, and again only after a failure.',
  'check-note.requests':
    'The check took {made, plural, one {# request} other {# requests}}.{whole, plural, =0 {} other { Running every case before and after the change would take # or more.}}{reusedTrials, plural, =0 {} one { # trial was reused from an earlier run.} other { # trials were reused from earlier runs.}}',
  'check-estimate':
    '{cases, plural, one {# case} other {# cases}} of {skills, plural, one {# skill} other {# skills}} will be checked, the most closely related first.',
  'check-estimate.cost':
    'About {requests, plural, one {# request} other {# requests}} and {tokens, number} tokens, and more for each case that seems broken.',

  'usage.since-no-repository':
    'No layer of this stack is in a git repository, so there is no {ref} to compare with.',
  'usage.since-ref': 'The repository at {root} has no commit {ref}.',
  'usage.since-ref.next':
    'Check the name. In CI, fetch that commit too: a shallow clone has only the latest.',
  'since-note.unchanged':
    'No git repository has these as they were at {ref}, so they count as unchanged: {names}.',
} as const;

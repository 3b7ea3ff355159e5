import { expect, test } from 'vitest';
import type { Check } from './cases.ts';
import { runCheck } from './checks.ts';

const facts = {
  loaded: ['report', 'memo'],
  read: ['references/old-notes.md'],
  ran: ['python3 "scripts/scan.py" --all src'],
  reply: 'Action  items:\nnone',
  produced: ['out/report.md'],
};

test.each<[Check['type'], string, string]>([
  ['loaded', 'memo', 'mem'],
  ['not_loaded', 'mem', 'memo'],
  ['loaded_in_order', 'report, memo', 'memo, report'],
  ['loaded_in_order', 'memo', 'absent, memo'],
  ['file_read', '.\\references\\old-notes.md', 'notes.md'],
  ['script_run', 'scan.py', 'can.py'],
  ['script_run', '--all src', '--all docs'],
  ['reply_contains', 'action items', 'decisions'],
  ['reply_lacks', 'decisions', 'NONE'],
  ['reply_matches', 'items:\\s+none', '^none'],
  ['file_produced', 'report.md', 'port.md'],
])('%s passes on %s and fails on %s', (type, right, wrong) => {
  const passes = (value: string) =>
    runCheck({ type, value }, facts, (pattern, text) => new RegExp(pattern).test(text)).passed;
  expect([passes(right), passes(wrong)]).toEqual([true, false]);
});

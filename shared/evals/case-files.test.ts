import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { editTaskFile, readTaskFile } from './task-file.ts';
import { editTriggerFile, readTriggerFile } from './trigger-file.ts';
import { importTriggerCases } from './trigger-import.ts';

const one = (query: string, shouldTrigger = true) => ({
  query,
  shouldTrigger,
  modelWritten: false,
});

test.each([
  [
    '[{"query": "a", "should_trigger": true}, {"query": "b"}]',
    'case 2, field "should_trigger", is missing',
  ],
  [
    '[{"query": "a", "should_trigger": "maybe"}]',
    'case 1, field "should_trigger", must be true or false',
  ],
  ['[{"query": 7, "should_trigger": true}]', 'case 1, field "query", must be text'],
  ['[{"query": " ", "should_trigger": true}]', 'case 1, field "query", must not be empty'],
  ['["a"]', 'case 1 must be an object'],
  ['{"evals": []}', 'it must be a list'],
  ['[\n{"query": "a"\n"should_trigger": true}]', 'line 3 is not valid JSON (comma expected)'],
  ['[{“query”: "a"}]', 'curly quotes'],
  ['['.repeat(100_000), 'nested too deeply'],
])('a malformed trigger file is explained and cannot be edited: %#', (text, message) => {
  expect(() => readTriggerFile(text, 'f.json')).toThrow(message);
  expect(() => editTriggerFile(text, 'f.json', { action: 'add', cases: [one('new')] })).toThrow(
    message,
  );
});

test.each([
  [{ prompt: 'a', assertions: ['fine', 3] }, 'case 1, field "assertions[1]", must be text'],
  [
    { prompt: 'a', skillstack: { checks: [{ type: 'said', value: 'x' }] } },
    'field "skillstack.checks[0].type", must be one of loaded',
  ],
  [
    { prompt: 'a', skillstack: { checks: [{ type: 'reply_matches', value: '(' }] } },
    'is not a valid regular expression',
  ],
])('a malformed task names its field: %#', (task, message) => {
  expect(() => readTaskFile(JSON.stringify({ evals: [task] }), 'f.json')).toThrow(message);
});

test('an edit keeps unknown keys, comments, spelling and line endings', () => {
  const text =
    '[\r\n\t// typed\r\n\t{\r\n\t\t"query": "a",\r\n\t\t"should_trigger": "false",\r\n\t\t"id": 12345678901234567890,\r\n\t\t"__proto__": 1.10\r\n\t},\r\n]\r\n';
  const edited = editTriggerFile(text, 'f.json', {
    action: 'change',
    was: one('a', false),
    to: one('b', false),
  });
  expect(edited).toBe(text.replace('"a"', '"b"'));
  const added = editTriggerFile(text, 'f.json', { action: 'add', cases: [one('c'), one('d')] });
  expect(added).toContain('12345678901234567890');
  expect(added).not.toMatch(/[^\r]\n/);
  expect(() =>
    editTriggerFile(edited, 'f.json', { action: 'remove', was: one('a', false) }),
  ).toThrow('has changed');
});

test('task cases are written in the dialect that was found', () => {
  const text = JSON.stringify({
    owner: 'us',
    evals: [{ id: 7, prompt: 'a', assertions: ['one'], weight: 2 }],
  });
  const was = readTaskFile(text, 'f.json')[0]!;
  const checks = [{ type: 'loaded', value: 'memo' } as const];
  const changed = editTaskFile(text, 'f.json', 'memo', {
    action: 'change',
    was,
    to: { ...was, expectations: ['two'], checks },
  });
  expect(
    JSON.parse(editTaskFile(changed, 'f.json', 'memo', { action: 'add', cases: [was] })),
  ).toEqual({
    owner: 'us',
    evals: [
      { id: 7, prompt: 'a', assertions: ['two'], weight: 2, skillstack: { checks } },
      { id: 8, prompt: 'a', expected_output: '', files: [], assertions: ['one'] },
    ],
  });
});

const anyCase = fc.record(
  {
    query: fc.string({ unit: 'grapheme' }).map((text) => `<${text}>`),
    shouldTrigger: fc.boolean(),
    modelWritten: fc.boolean(),
  },
  { noNullPrototype: true },
);

test('adding and removing gives those cases, in JSON that other tools read', async () => {
  await fc.assert(
    fc.property(
      fc.uniqueArray(anyCase, { minLength: 1, selector: ({ query }) => query }),
      fc.nat(),
      fc.boolean(),
      (cases, pick, isCompact) => {
        const written = editTriggerFile('', 'f.json', { action: 'add', cases });
        const text = isCompact ? JSON.stringify(JSON.parse(written)) : written;
        const was = cases[pick % cases.length]!;
        const removed = editTriggerFile(text, 'f.json', { action: 'remove', was });
        const edited = editTriggerFile(removed, 'f.json', { action: 'add', cases: [was] });
        expect(readTriggerFile(edited, 'f.json')).toEqual([
          ...cases.filter((other) => other !== was),
          was,
        ]);
        expect(JSON.parse(edited)).toHaveLength(cases.length);
      },
    ),
  );
});

test.each([
  ['semicolons and German', 'Query;Should trigger\r\nnotes, please;WAHR\r\nbook a room;FALSCH\r\n'],
  [
    'a title, gaps and more columns',
    'Cases, March\n\n,id,Expected,Prompt\n,1,Yes,"notes, please"\n,,,\n,2, no ,book a room\n',
  ],
  ['a code fence', '```csv\nquery,should_trigger\n"notes, please",y\nbook a room,n\n```\n'],
  ['cells pasted without headings', 'notes, please\tTRUE\nbook a room\tFALSE'],
  [
    "Excel's separator line and old Mac endings",
    'sep=;\rquery;should_trigger\rnotes, please;1\rbook a room;0',
  ],
  [
    'JSON',
    '[{"query": "notes, please", "should_trigger": true}, {"query": "book a room", "should_trigger": false}]',
  ],
])('importing %s', (_form, text) => {
  expect(importTriggerCases(text, 'pasted')).toEqual([
    one('notes, please'),
    one('book a room', false),
  ]);
});

test.each([
  ['query,should_trigger\na,yes\nb,\n', 'row 3, field "should_trigger", is empty'],
  ['query,should_trigger\nnotes, please,yes\n', 'row 2 has more cells than there are headings'],
  ['query,should_trigger\nwell, no,yes\n', 'row 2 has more cells than there are headings'],
  ['query,should_trigger\n"a,yes\nb,no\n', 'row 2 has a quotation mark'],
  ['one message\nanother', 'no columns headed'],
])('an unclear table is refused, not guessed at: %#', (text, message) => {
  expect(() => importTriggerCases(text, 'f.csv')).toThrow(message);
});

test('any messages survive a spreadsheet', async () => {
  await fc.assert(
    fc.property(
      fc.array(anyCase, { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      (cases, delimiter) => {
        const text = Papa.unparse(
          [['query', 'should_trigger'], ...cases.map((row) => [row.query, row.shouldTrigger])],
          { delimiter },
        );
        expect(importTriggerCases(text, 'f.csv')).toEqual(
          cases.map((row) => one(row.query, row.shouldTrigger)),
        );
      },
    ),
  );
});

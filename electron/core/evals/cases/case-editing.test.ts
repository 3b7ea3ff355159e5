import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../../shared/messages/say.ts';
import { encodeText } from '../../../../shared/skill/text-file.ts';
import { skillText } from '../../../../testing/folders.ts';
import { apiOf } from '../../../../testing/test-api.ts';
import { testCore } from '../../../../testing/test-core.ts';
import { testRuns, triggersJson } from '../../../../testing/test-run.ts';

const add = (...queries: string[]) =>
  ({
    skill: 'memo',
    kind: 'triggers',
    edit: {
      action: 'add',
      cases: queries.map((query) => ({ query, shouldTrigger: true, modelWritten: false })),
    },
  }) as const;

test("another tool's file is edited in place, in its encoding, and Undo restores it", async () => {
  const bytes = encodeText(triggersJson(['old']), 'utf-16le');
  const { core, home } = testCore({
    Base: { 'memo/SKILL.md': skillText('memo'), 'memo/evals/eval_set.json': bytes },
  });
  const file = join(home, 'Base/memo/evals/eval_set.json');
  const { added, undo } = await core.evals.changeCases(add('old', '新的', '新的'));
  expect(added).toBe(1);
  expect(readFileSync(file, 'utf16le')).toContain('新的');
  expect(existsSync(join(home, 'Base/memo/evals/triggers.json'))).toBe(false);
  await core.operations.undo(undo!);
  expect(new Uint8Array(readFileSync(file))).toEqual(new Uint8Array(bytes));
});

test('a double click removes one of three identical cases, even if the first call has answered', async () => {
  const { core } = testCore({
    Base: {
      'memo/SKILL.md': skillText('memo'),
      'memo/evals/triggers.json': triggersJson(['a', 'a', 'a']),
    },
  });
  const was = { query: 'a', shouldTrigger: true, modelWritten: false };
  const remove = () =>
    apiOf(core).evals.changeCases({
      skill: 'memo',
      kind: 'triggers',
      edit: { action: 'remove', was },
      requestId: 'first',
    });
  const [first, atOnce] = await Promise.all([remove(), remove()]);
  expect([atOnce, await remove()]).toEqual([first, first]);
  expect((await core.evals.cases('memo')).triggers.cases).toHaveLength(2);
});

test.each([
  ['[{"query": "a"}]', 'case 1, field "should_trigger"'],
  [Buffer.from('[{"query": "caf\xe9", "should_trigger": true}]', 'latin1'), 'not UTF-8'],
  [' '.repeat(6 * 1024 * 1024), 'over the limit of 5 MiB'],
])(
  'a file that cannot be read is shown as a fault and never overwritten: %#',
  async (content, message) => {
    const { core, home } = testCore({
      Base: { 'memo/SKILL.md': skillText('memo'), 'memo/evals/triggers.json': content },
    });
    expect(inEnglish((await core.evals.cases('memo')).triggers.problem?.message)).toContain(
      message,
    );
    expect((await core.evals.skills('')).skills).toEqual([{ name: 'memo', cases: null }]);
    await expect(core.evals.changeCases(add('new'))).rejects.toThrow(message);
    await expect(core.evals.start({ stacks: [core.stacks.active()] })).rejects.toThrow(message);
    expect(
      readFileSync(join(home, 'Base/memo/evals/triggers.json')).equals(Buffer.from(content)),
    ).toBe(true);
  },
);

test('drafts are marked as model-written, repeat nothing, and are not saved unasked', async () => {
  const layers = {
    Base: {
      'memo/SKILL.md': skillText('memo'),
      'memo/evals/triggers.json': triggersJson(['old']),
      'rival/SKILL.md': skillText('rival'),
    },
  };
  const { core, mock } = await testRuns(layers, [
    JSON.stringify({ should_load: ['old', 'new', ' '], near_misses: ['new', 'near'] }),
  ]);
  expect(await core.evals.draftCases({ skill: 'memo', model: mock.model, each: 5 })).toEqual([
    { query: 'new', shouldTrigger: true, modelWritten: true },
    { query: 'near', shouldTrigger: false, modelWritten: true },
  ]);
  expect(mock.requests[0]?.user).toContain('Handles rival');
  expect((await core.evals.cases('memo')).triggers.cases).toHaveLength(1);
});

test('cases shared with a read-only copy move to the override when they are changed', async () => {
  const tasks = JSON.stringify({ evals: [{ prompt: 'old', files: ['evals/files/a.txt'] }] });
  const { core, home } = testCore({
    Base: {
      'memo/SKILL.md': skillText('memo'),
      'memo/evals/evals.json': tasks,
      'memo/evals/files/a.txt': 'input',
    },
    Team: { 'memo/SKILL.md': skillText('memo') },
  });
  const stack = core.stacks.active();
  core.stacks.save({
    ...stack,
    layers: stack.layers.map((layer) => ({ ...layer, readOnly: layer.name === 'Base' })),
  });
  const was = (await core.evals.cases('memo')).tasks.cases[0]!;
  await core.evals.changeCases({
    skill: 'memo',
    kind: 'tasks',
    edit: { action: 'change', was, to: { ...was, prompt: 'new' } },
  });

  expect((await core.evals.cases('memo')).tasks).toMatchObject({
    layer: 'Team',
    cases: [{ prompt: 'new' }],
  });
  expect(readFileSync(join(home, 'Team/memo/evals/files/a.txt'), 'utf8')).toBe('input');
  expect(readFileSync(join(home, 'Base/memo/evals/evals.json'), 'utf8')).toBe(tasks);
});

test('a new case takes the place of one that expects the opposite, and Undo brings that back', async () => {
  const entry = (query: string, should_trigger: boolean) => ({ query, should_trigger });
  const before = [
    { ...entry('a', false), note: 'kept' },
    entry('b', false),
    entry('b', true),
    entry('c', false),
  ];
  const { core, home } = testCore({
    Base: {
      'memo/SKILL.md': skillText('memo'),
      'memo/evals/triggers.json': JSON.stringify(before),
    },
  });
  const saved = () => JSON.parse(readFileSync(join(home, 'Base/memo/evals/triggers.json'), 'utf8'));
  const { undo, ...counts } = await core.evals.changeCases(add('a ', 'b', 'd'));
  expect(counts).toEqual({ added: 2, replaced: 2 });
  expect(saved()).toEqual([
    { ...entry('a', true), note: 'kept' },
    entry('b', true),
    entry('c', false),
    entry('d', true),
  ]);
  expect(await core.evals.changeCases(add('a'))).toEqual({ added: 0, replaced: 0, undo: null });
  await core.operations.undo(undo!);
  expect(saved()).toEqual(before);
});

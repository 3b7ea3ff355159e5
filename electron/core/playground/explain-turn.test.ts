import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { call, loadSkill } from '../../../testing/mock-model.ts';
import { installStandInAgent } from '../../../testing/stand-in-agent.ts';
import { testPlayground } from '../../../testing/test-playground.ts';
import type { Playground } from './create-playground.ts';

const skills = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText(name)]));

async function headings(chats: Playground, turn: number, query = '') {
  const { answers } = await chats.inspector.whyNot(turn, query);
  return inEnglish(answers).map(({ name, layer, heading }) => `${name} ${layer}: ${heading}`);
}

test('a model that goes on with an agent’s chat does not have the skills that the agent loaded', async () => {
  const { chats, home, say, start, column, settled } = await testPlayground();
  const agent = installStandInAgent(home);
  agent.play([{ load: 'memo' }, { say: 'Done.' }]);
  const chat = await start('First', [], { columns: [column('a', { model: agent.choice })] });
  await settled(chat);
  const { last } = await say('Second', ['No.'], { chat });
  expect(await headings(chats, last.id)).toEqual(['memo Base: Offered and not chosen']);
  expect(await chats.export(chat, 'markdown')).toContain('### Claude Code, Test\n');
});

test('a copy that the stack delivered to a tool is not taken for a new skill', async () => {
  const { core, chats, say } = await testPlayground();
  core.delivery.setUp({ tools: ['claude-code'] });
  const { destination, plan } = (await core.delivery.status())[0]!;
  await core.delivery.sync([{ id: destination.id, fingerprint: plan!.fingerprint }]);
  const stack = core.stacks.active();
  const tool = newLayer('Tool', { kind: 'folder', path: destination.folder });
  core.stacks.save({ ...stack, layers: [tool, ...stack.layers] });
  const { last } = await say('Go', [loadSkill('memo'), 'Done']);
  expect(await headings(chats, last.id)).toEqual(['memo Base: It was loaded']);
});

test('the answers stay true to the turn after the library changes', async () => {
  const { core, chats, home, say } = await testPlayground({
    Base: skills('memo', 'off', 'poem'),
    Team: {
      'memo/SKILL.md': '---\nname: memo\n---\n',
      'a/twin/SKILL.md': skillText('twin'),
      'b/twin/SKILL.md': skillText('twin'),
    },
    Extra: skills('extra'),
  });
  const stack = core.stacks.active();
  core.stacks.save({
    ...stack,
    block: ['off'],
    layers: stack.layers.map((layer) => ({ ...layer, enabled: layer.name !== 'Extra' })),
  });
  const { last } = await say('Go', [loadSkill('memo'), 'Done']);

  core.stacks.save(stack);
  writeFiles(join(home, 'Team'), skills('memo', 'poem'));
  await core.library.refresh();
  expect(await headings(chats, last.id)).toEqual([
    'memo Team: Broken',
    'memo Base: It was loaded',
    'off Base: Switched off',
    'poem Base: Another skill was loaded',
    'twin Team: Another skill was loaded',
    'twin Team: Overridden by Team',
    'poem Team: Not in the library then',
    'extra Extra: Switched off',
  ]);
  expect(chats.inspector.offeredNotLoaded(last.id)).toBe(2);
});

test('a skill is not blamed when the turn failed, the tool was off, or it was loaded before', async () => {
  const { core, chats, say } = await testPlayground();
  const failed = await say('Go', [{ status: 401 }]);
  expect(await headings(chats, failed.last.id)).toEqual(['memo Base: The answer did not finish']);

  const { chat } = await say('Go', [loadSkill('memo'), 'Done']);
  const later = await say('More', ['Done'], { chat });
  expect(await headings(chats, later.last.id)).toEqual(['memo Base: Loaded earlier']);

  core.turns.options.update({ disabledTools: ['skill__load_skill'] });
  const toolOff = await say('Go', ['Done']);
  expect(await headings(chats, toolOff.last.id)).toEqual(['memo Base: Loading was switched off']);
});

test('the choice of another skill is not held against one if the turn broke off or the prompt was cut', async () => {
  const { chats, say } = await testPlayground({ Base: skills('memo', 'poem') });
  const failed = await say('Go', [loadSkill('memo'), { status: 401 }]);
  const usage = { inputTokens: 2048, outputTokens: 2 };
  const cut = await say('word '.repeat(4000), [{ ...loadSkill('memo'), usage }, 'Done']);
  expect([
    ...(await headings(chats, failed.last.id, 'poem')),
    ...(await headings(chats, cut.last.id, 'poem')),
  ]).toEqual([
    'poem Base: The answer did not finish',
    'poem Base: The request or the reply was faulty',
  ]);
});

test('a description is not blamed when the model went straight to the files, or shortened the tool', async () => {
  const { chats, say } = await testPlayground();
  const read = call('skill__read_content', { skill_name: 'memo', file_path: 'README.md' });
  const used = await say('Go', [read, 'Done']);
  const written = await say('Go', ['load_skill(skill_name="memo")']);
  expect([
    ...(await headings(chats, used.last.id)),
    ...(await headings(chats, written.last.id)),
  ]).toEqual(['memo Base: Chosen, but not read', 'memo Base: The call was written as text']);
});

test('a skill switched on in mid-turn counts as offered', async () => {
  const { core, chats, say } = await testPlayground({ Base: skills('memo', 'late') });
  core.stacks.switchSkills(['late'], false);
  const { last } = await say('Go', ({ results }) => {
    core.stacks.switchSkills(['late'], true);
    return results.length === 0 ? loadSkill('memo') : 'Done';
  });
  expect(await headings(chats, last.id, 'LATE')).toEqual(['late Base: Another skill was loaded']);
});

test("an agent's view is the library, and a broken draft leads back to the editor", async () => {
  const { core, chats, home, say, column } = await testPlayground();
  writeFiles(join(home, '.claude', 'skills'), {
    ...skills('poem'),
    'group/deep/SKILL.md': skillText('deep'),
  });
  const draft = core.drafts.startNew('---\nname: half\n---\n');
  const { last } = await say('Write a poem', [], {
    columns: [
      column('a', {
        model: { provider: 'keyword' },
        library: { kind: 'agent', agent: 'claude-code' },
      }),
    ],
    drafts: [draft],
  });
  expect(await headings(chats, last.id)).toEqual([
    'half Unsaved draft: Broken',
    'poem user: It was loaded',
    'deep user: Not shown to the model by Claude Code',
    'memo Base: Not shown to the model by Claude Code',
  ]);
  expect(inEnglish((await chats.inspector.whyNot(last.id, 'deep')).answers[0]?.text)).toMatch(
    /too deep/,
  );
  expect((await chats.inspector.whyNot(last.id, 'half')).answers[0]?.action).toMatchObject({
    do: 'edit',
    path: draft,
  });
});

test("a description that an agent's budget dropped is named as the reason", async () => {
  const { chats, home, say, column } = await testPlayground();
  writeFiles(join(home, '.claude', 'skills'), {
    'poem/SKILL.md': skillText('poem', 'Rhymes. '.repeat(100)),
  });
  const library = { kind: 'agent', agent: 'claude-code', contextTokens: 1000 } as const;
  const { last } = await say('Rhymes', [], {
    columns: [column('a', { model: { provider: 'keyword' }, library })],
  });
  expect(await headings(chats, last.id, 'poem')).toEqual([
    'poem user: Offered without its description',
  ]);
});

const FAILED = 'Chosen, but the call failed';
const AS_TEXT = 'The call was written as text';
const UNKNOWN = 'The model asked for an unknown skill';
const NOT_CHOSEN = 'Offered and not chosen';

test('the description is not blamed when the model tried to load the skill', async () => {
  const { core, chats, say, start, question, settled, column } = await testPlayground({
    Base: skills('meeting-notes', 'poem'),
  });
  for (const [reply, ...expected] of [
    [loadSkill('meeting_notes'), FAILED, NOT_CHOSEN],
    [loadSkill('Meeting Notes'), FAILED, NOT_CHOSEN],
    [call('meeting-notes'), FAILED, NOT_CHOSEN],
    [call('load_skill', { name: 'meeting-notes' }), FAILED, NOT_CHOSEN],
    [call('skill__load_skill', { name: 'meeting-notes' }), FAILED, NOT_CHOSEN],
    [call('skill__load_skill', '{"skill_name": "meeting-notes'), FAILED, NOT_CHOSEN],
    [call('read_file', { path: '/skills/meeting-notes/SKILL.md' }), FAILED, NOT_CHOSEN],
    [loadSkill('minutes'), UNKNOWN, UNKNOWN],
    ['I will call skill__load_skill meeting_notes', AS_TEXT, NOT_CHOSEN],
    ['<tool_call>{"name": "meeting-notes", "arguments": {}}</tool_call>', AS_TEXT, NOT_CHOSEN],
    ['skill__load_skill(skill_name="minutes")', AS_TEXT, AS_TEXT],
    ['I could use meeting-notes, but need not.', NOT_CHOSEN, NOT_CHOSEN],
    [call('read_file', { path: 'poem/draft.txt' }), NOT_CHOSEN, NOT_CHOSEN],
  ] as const) {
    const { last } = await say('Go', [reply, 'Done']);
    expect(await headings(chats, last.id), JSON.stringify(reply)).toEqual([
      `meeting-notes Base: ${expected[0]}`,
      `poem Base: ${expected[1]}`,
    ]);
  }

  const mended = await say('Go', [loadSkill('meeting_notes'), loadSkill('meeting-notes'), 'Done']);
  expect(await headings(chats, mended.last.id, 'meeting')).toEqual([
    'meeting-notes Base: It was loaded',
  ]);
  core.turns.options.update({ askBeforeLoad: true });
  const id = await start(
    'Go',
    [call('request_load_skill_permission', { skill_name: 'poem' }), 'Done'],
    {
      columns: [column('a', { format: 'xml' })],
    },
  );
  chats.decide((await question(id)).id, 'once');
  const unread = await settled(id);
  expect(await headings(chats, unread.last.id, 'poem')).toEqual([
    'poem Base: Chosen, but not read',
  ]);
});

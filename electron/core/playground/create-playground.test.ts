import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { lastEvent } from '../../../shared/turns/turn-view.ts';
import { call, loadSkill } from '../../../testing/mock-model.ts';
import { testPlayground } from '../../../testing/test-playground.ts';

test('chats are found by any words, as typed, and by the skill that they loaded', async () => {
  const { chats, say } = await testPlayground();
  const memo = await say('Über 100% of "it"', [loadSkill('memo'), '会议记录']);
  const plain = await say('Something else', ['Fine']);
  chats.rename(plain.chat, '  Second\nchat ');
  const titles = (filter: object) => chats.list(filter).chats.map(({ title }) => title);

  expect(titles({})).toEqual(['Second chat', 'Über 100% of "it"']);
  for (const query of ['ÜBER'.normalize('NFD'), '%', '"it" 会议'])
    expect(titles({ query })).toEqual(['Über 100% of "it"']);
  expect(titles({ query: 'second fine' })).toEqual(['Second chat']);
  expect(chats.list({ skill: 'memo' })).toMatchObject({ total: 1, chats: [{ id: memo.chat }] });

  await chats.remove(memo.chat);
  expect(chats.list({ skill: 'memo' }).total).toBe(0);
  chats.restore(memo.chat);
  expect(chats.read(memo.chat).turns).toEqual(memo.turns);
});

test('a chat deleted long ago goes for good, with its scratch folder', async () => {
  const { core, chats, say } = await testPlayground();
  const files = [new File(['a'], 'a.txt')];
  const [old, recent] = [
    await say('Old', ['Fine'], { files }),
    await say('Recent', ['Fine'], { files }),
  ];
  const erased = await chats.remove(old.chat);
  const unused = core.content.keep(Buffer.from('Nothing refers to this.'));
  core.database().exec('UPDATE chats SET deleted_at = 1 WHERE deleted_at');
  const kept = await chats.remove(recent.chat);
  expect([existsSync(old.last.workspace), existsSync(recent.last.workspace)]).toEqual([
    false,
    true,
  ]);
  expect(core.content.get(unused)).toBeNull();

  expect(inEnglish(core.operations.recent())).toMatchObject([
    { title: 'Deleted the chat “Recent”', canUndo: true },
    { title: 'Deleted the chat “Old”', canUndo: false },
  ]);
  await expect(core.operations.undo(erased.undo)).rejects.toMatchObject({ code: 'cannot-undo' });
  expect(() => chats.restore(old.chat)).toThrow('erased for good');
  await core.operations.undo(kept.undo);
  expect(chats.read(recent.chat).turns).toEqual(recent.turns);
});

test('an export holds the log and no key', async () => {
  const key = 'sk-made_up-key-0123456789';
  const { core, chats, say, column, mock } = await testPlayground();
  await core.models.connections.save({ provider: 'openai-compatible', baseUrl: mock.url, key });
  const columns = [column('a', { model: { provider: 'openai-compatible', id: 'mock' } })];
  const { chat } = await say('Go', [loadSkill('memo'), '```\n<script>'], { columns });
  expect(mock.requests[0]?.headers.authorization).toContain(key);

  const json = await chats.export(chat, 'json');
  expect(lastEvent(JSON.parse(json).turns[0].events, 'request')?.body).toBe(mock.requests[1]?.raw);
  expect(json).not.toContain(key);
  expect(json).not.toContain(mock.url);
  expect(await chats.export(chat, 'markdown')).toContain(
    '- Loaded memo (Base)\n\n````text\n```\n<script>\n````',
  );

  const pasted = await say(`My key is ${key}`, ['Oh'], { columns });
  for (const format of ['json', 'markdown'] as const)
    await expect(chats.export(pasted.chat, format)).rejects.toMatchObject({ code: 'holds-key' });
});

test("an export is in English, and is refused for a key among a message's values", async () => {
  const key = 'sk-made_up-key-0123456789';
  const { chats, say, mock } = await testPlayground(undefined, { OPENAI_API_KEY: key });
  const lookalike = { $message: 'list' };
  const { chat } = await say('Go', [call('list_dir', lookalike), { status: 400, text: 'No' }]);
  const { library, events } = JSON.parse(await chats.export(chat, 'json')).turns[0];
  expect([library, lastEvent(events, 'tool-called')?.input, events.at(-1).error.message]).toEqual([
    'Test',
    lookalike,
    `The server at ${mock.url} refused the request (HTTP 400). It said: "No".`,
  ]);

  const quoted = await say('Go', [{ status: 400, text: `Not ${key}` }]);
  for (const format of ['json', 'markdown'] as const)
    await expect(chats.export(quoted.chat, format)).rejects.toMatchObject({ code: 'holds-key' });
});

test('a failure is stored as a code, and one that version 1 stored as a sentence still shows', async () => {
  const { core, chats, say } = await testPlayground();
  const { chat, last } = await say('Go', [{ status: 401 }]);
  expect(
    JSON.stringify(core.database().prepare('SELECT event FROM chat_events').all()),
  ).not.toContain('refused the');

  const ended = inEnglish(last.events.at(-1));
  core
    .database()
    .prepare("UPDATE chat_events SET event = ? WHERE type = 'turn-ended'")
    .run(JSON.stringify(ended));
  core.database().exec("UPDATE chat_turns SET facts = json_set(facts, '$.library', 'Test')");
  const [turn] = chats.read(chat).turns;
  expect(inEnglish(turn)).toEqual(inEnglish(last));
  expect(lastEvent(turn!.events, 'turn-ended')?.error?.message.$message).toBe('text');
});

test('a log that breaks off in a tool call opens as a chat and goes on', async () => {
  const { chats, say, mock } = await testPlayground();
  const whole = await say('Go', [loadSkill('memo'), 'Done']);
  const log = JSON.parse(await chats.export(whole.chat, 'json')).turns[0].events;
  const cut = log.findIndex(({ type }: { type: string }) => type === 'tool-called') + 1;
  const chat = chats.openEvents({
    title: 'Trial',
    events: [{ ...log[0], model: mock.model }, ...log.slice(1, cut)],
  });

  const { turns } = await say('Go on', ['Going on'], { chat });
  expect(turns.map(({ events }) => lastEvent(events, 'turn-ended')?.end)).toEqual([
    undefined,
    'done',
  ]);
  expect(mock.requests.at(-1)?.messages.map(({ role }) => role)).toEqual([
    'system',
    'user',
    'assistant',
    'tool',
    'user',
  ]);
});

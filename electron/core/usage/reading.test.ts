import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  AGENT_FOLDER_PREFIX,
  INSTALLED_AGENT_IDS,
} from '../../../shared/models/installed-agents.ts';
import { needs } from '../../../testing/abilities.ts';
import { asLines, daysAgo, logRecords, writeConversation } from '../../../testing/agent-logs.ts';
import { testUsage } from '../../../testing/test-usage.ts';
import { createCore } from '../create-core.ts';
import { tryLock } from '../storage/index.ts';

const MINUTE = 60_000;

describe.each(INSTALLED_AGENT_IDS)('%s', (agent) => {
  test('a load counts, and a mention, a failed load and a trial of ours do not', async () => {
    const { home, core, uses, texts } = await testUsage();
    const at = daysAgo(2);
    writeConversation(home, agent, [
      {
        say: 'Write a memo, not a poem',
        at,
        fails: ['plan'],
        loads: ['memo'],
        outputs: ['"Skill" poem/SKILL.md'],
      },
      { say: 'Plan 明天', at: at + MINUTE },
      { say: 'please', at: at + 2 * MINUTE, calls: 'plan' },
      { say: 'Much later', at: at + 3 * MINUTE },
      { say: 'a rhyme', at: at + 90 * MINUTE, calls: 'poem' },
      { say: 'Another memo', at: at + 91 * MINUTE },
      { say: 'this one', at: at + 92 * MINUTE, calls: 'memo' },
    ]);
    writeConversation(
      home,
      agent,
      [{ say: 'A trial', loads: ['plan'] }],
      `/tmp/${AGENT_FOLDER_PREFIX}a1B2c3`,
    );
    writeConversation(
      home,
      agent,
      [{ say: 'Work', loads: ['other'] }],
      '/home/user/skillstack-skills',
    );

    expect(await uses()).toEqual({ memo: 2, plan: 1, poem: 1, other: 1 });
    expect(await core.usage.skill('memo')).toMatchObject({
      chosen: 1,
      called: 1,
      lastUsed: at + 92 * MINUTE,
      byAgent: { [agent]: 2 },
      messages: { loaded: 1, missed: 0 },
    });
    expect(await texts('memo', 'loaded')).toEqual(['Write a memo, not a poem']);
    expect(await texts('plan', 'missed')).toEqual(['Plan 明天']);
    expect(await texts('poem', 'missed')).toEqual([]);
    expect(core.usage.status().agents.find((one) => one.agent === agent)).toMatchObject({
      conversations: 2,
      from: at,
      skippedLines: 0,
    });
  });

  test('its variable moves the logs', async () => {
    const variable = {
      'claude-code': ['CLAUDE_CONFIG_DIR', '.claude'],
      codex: ['CODEX_HOME', '.codex'],
      'gemini-cli': ['GEMINI_CLI_HOME', ''],
      opencode: ['XDG_DATA_HOME', '.local/share'],
    }[agent];
    const { home, uses } = await testUsage({ [variable[0]!]: join('moved', variable[1]!) });
    writeConversation(home, agent, [{ say: 'Usual', loads: ['poem'] }]);
    writeConversation(join(home, 'moved'), agent, [{ say: 'Moved', loads: ['memo'] }]);
    expect(await uses()).toEqual({ memo: 1 });
  });
});

test('a skill is the same with and without its plugin’s prefix, for a use and for a miss', async () => {
  const { home, uses, texts } = await testUsage();
  writeConversation(home, 'claude-code', [{ say: 'please', calls: 'kit:plan', loads: ['plan'] }]);
  writeConversation(home, 'claude-code', [
    { say: 'Write a memo', loads: ['memo', 'kit:memo'] },
    { say: 'again', calls: 'kit:poem' },
  ]);
  writeConversation(home, 'claude-code', [
    { say: 'A rhyme', at: daysAgo(1), loads: ['poem'] },
    { say: 'again', at: daysAgo(1) + MINUTE, calls: 'kit:poem' },
  ]);
  expect(await uses()).toEqual({ plan: 1, memo: 2, poem: 3 });
  expect(await texts('memo', 'loaded')).toEqual(['Write a memo']);
  expect(await texts('poem', 'missed')).toEqual(['Write a memo']);
});

test('OpenCode’s command, which gives a skill’s folder, and its tool, which gives the name, are one skill', async () => {
  const { home, core, uses, texts } = await testUsage();
  renameSync(join(home, 'Own/memo'), join(home, 'Own/writing'));
  await core.library.reload();
  writeConversation(home, 'opencode', [
    { say: 'please', at: daysAgo(1), calls: 'writing', loads: ['memo'] },
  ]);
  const database = new Database(
    writeConversation(home, 'opencode', [
      { say: 'Write a memo', loads: ['memo'] },
      { say: 'again', calls: 'writing' },
    ]),
  );
  database
    .prepare(
      "UPDATE part SET data = json_set(data, '$.state.output', ?) WHERE data ->> 'tool' = 'skill'",
    )
    .run('Do it.\n\nBase directory for this skill: /skills/writing\nRelative paths in this skill');
  database.close();
  expect(await uses()).toEqual({ memo: 3 });
  expect(await texts('memo', 'missed')).toEqual([]);
});

test('nothing is read without consent, no message or path is stored, and withdrawing erases all', async () => {
  const { home, core, uses } = await testUsage();
  writeConversation(
    home,
    'claude-code',
    [{ say: 'My private words', loads: ['unusual-skill'] }],
    '/work/merger',
  );
  const stored = () =>
    ['data.db', 'data.db-wal']
      .map((file) => readFileSync(join(core.dataFolder, file), 'latin1'))
      .join();
  await uses();
  expect(stored()).toContain('unusual-skill');
  expect(stored()).not.toMatch(/private words|merger|\.jsonl/);

  await core.usage.setConsent(false);
  expect(stored()).not.toContain('unusual-skill');
  await expect(core.usage.read()).rejects.toThrow('only once you agree');
  expect(core.usage.countsByName(await core.library.view())).toBeNull();
  expect(core.usage.status()).toMatchObject({ consent: false, readAt: null, uses: 0 });
  expect(core.usage.status().agents.map(({ found }) => found)).toEqual([true, false, false, false]);
});

test('a log that grows, is copied, rewritten and deleted counts each load once', async () => {
  const { home, core, uses, texts } = await testUsage();
  const path = writeConversation(home, 'claude-code', [
    { say: 'First', at: daysAgo(3), loads: ['memo'] },
  ]);
  const first = readFileSync(path, 'utf8');
  await uses();
  const more = asLines(logRecords('claude-code', [{ say: 'Second', loads: ['memo'] }]).slice(1));
  const middle = more.indexOf('Launching');
  appendFileSync(path, more.slice(0, middle));
  expect(await uses()).toEqual({ memo: 1 });
  appendFileSync(path, more.slice(middle));
  const copy = join(dirname(path), 'copy.jsonl');
  copyFileSync(path, copy);
  expect(await uses()).toEqual({ memo: 2 });
  expect(core.usage.status()).toMatchObject({
    skippedLines: 0,
    agents: [{ conversations: 1 }, {}, {}, {}],
  });

  // It is longer than before, so only its content shows that it is another.
  writeFileSync(
    path,
    asLines(
      logRecords('claude-code', [{ say: 'Third', loads: ['poem'], outputs: ['x'.repeat(9000)] }]),
    ) + first,
  );
  expect(await uses()).toEqual({ memo: 2, poem: 1 });
  expect(await texts('memo', 'loaded')).toEqual(['Second', 'First']);
  rmSync(copy);
  expect(await texts('memo', 'loaded')).toEqual([null, 'First']);
  writeFileSync(path, first);
  expect(await uses()).toEqual({ memo: 2, poem: 1 });
  expect(await texts('memo', 'loaded')).toEqual(['First']);
  expect(await texts('poem', 'loaded')).toEqual([]);
});

test('a conversation that Codex archives and compresses keeps its count and its messages', async () => {
  const { home, core, uses, texts } = await testUsage();
  const path = writeConversation(home, 'codex', [
    { say: 'Hello', outputs: ['x'.repeat(300_000)] },
    { say: 'A memo', loads: ['memo'] },
  ]);
  await uses();
  const archive = join(home, '.codex', 'archived_sessions');
  mkdirSync(archive);
  writeFileSync(join(archive, 'rollout-1.jsonl.zst'), zstdCompressSync(readFileSync(path)));
  writeFileSync(join(archive, 'rollout-2.jsonl.zst'), 'Not compressed at all');
  rmSync(path);
  expect(await uses()).toEqual({ memo: 1 });
  expect(await texts('memo', 'loaded')).toEqual(['A memo']);
  expect(core.usage.status().agents[1]).toMatchObject({ conversations: 1, skippedFiles: 1 });
});

test('a skill that Codex reads and changes for one message is not used', async () => {
  const { home, core, uses, texts } = await testUsage();
  const path = writeConversation(home, 'codex', [
    { say: 'A memo', loads: ['memo'] },
    { say: 'Shorten the memo skill', loads: ['memo', 'plan'] },
  ]);
  const unfinished = readFileSync(path);
  expect(await uses()).toEqual({ memo: 2, plan: 1 });

  const item = { type: 'FileChange', changes: { '/linked/memo/SKILL.md': { type: 'update' } } };
  const timestamp = new Date().toISOString();
  appendFileSync(
    path,
    asLines([{ timestamp, type: 'event_msg', payload: { type: 'item_completed', item } }]),
  );
  expect(await uses()).toEqual({ memo: 1, plan: 1 });
  writeFileSync(join(dirname(path), 'copy.jsonl'), unfinished);
  expect(await uses()).toEqual({ memo: 1, plan: 1 });
  expect(await texts('memo', 'loaded')).toEqual(['A memo']);
  expect(core.usage.status().uses).toBe(2);
});

test('a log larger than one task is read to its end', async () => {
  const { home, uses } = await testUsage();
  const outputs = Array.from({ length: 9 }, () => 'x'.repeat(1_000_000));
  writeConversation(
    home,
    'claude-code',
    ['memo', 'poem', 'plan'].map((name) => ({ say: name, loads: [name], outputs })),
  );
  expect(await uses()).toEqual({ memo: 1, poem: 1, plan: 1 });
});

test('OpenCode’s files stay as they are, whether it is running or not', async () => {
  const { home, core, uses } = await testUsage();
  const path = writeConversation(home, 'opencode', [{ say: 'One', loads: ['memo'] }]);
  const files = () =>
    readdirSync(dirname(path)).map((name) => [
      name,
      name.endsWith('-shm') || readFileSync(join(dirname(path), name), 'base64'),
    ]);
  const idle = files();
  expect(await uses()).toEqual({ memo: 1 });
  expect(files()).toEqual(idle);

  // As a killed OpenCode leaves them: the newest rows are in the write-ahead log alone.
  const other = writeConversation(join(home, 'other'), 'opencode', [
    { say: 'Two', loads: ['plan'] },
  ]);
  const running = new Database(other);
  running.exec(`UPDATE part SET data = replace(data, '"plan"', '"poem"')`);
  for (const ending of ['', '-wal']) copyFileSync(other + ending, path + ending);
  writeFileSync(`${path}-shm`, Buffer.alloc(32_768));
  running.close();
  const killed = files();
  expect(await uses()).toEqual({ memo: 1, poem: 1 });
  expect(files()).toEqual(killed);

  for (const ending of ['-wal', '-shm']) rmSync(path + ending);
  writeFileSync(path, 'This is no database. '.repeat(100));
  expect(await uses()).toEqual({ memo: 1, poem: 1 });
  expect(core.usage.status().skippedFiles).toBe(1);
});

test('OpenCode’s newest rows are found through a link to its database', async () => {
  needs('symbolic links');
  const { home, uses } = await testUsage();
  const real = writeConversation(join(home, 'other'), 'opencode', [{ say: 'Hi', loads: ['plan'] }]);
  const running = new Database(real);
  onTestFinished(() => void running.close());
  running.exec(`UPDATE part SET data = replace(data, '"plan"', '"poem"')`);
  mkdirSync(join(home, '.local/share/opencode'), { recursive: true });
  symlinkSync(real, join(home, '.local/share/opencode/opencode.db'));
  expect(await uses()).toEqual({ poem: 1 });
});

test('a load that OpenCode finishes after a read is found by the next', async () => {
  const { home, uses } = await testUsage();
  const path = writeConversation(home, 'opencode', [{ say: 'One', loads: ['memo'] }]);
  const change = (from: string, to: string) =>
    new Database(path).exec(`UPDATE part SET data = replace(data, '${from}', '${to}')`).close();
  change('completed', 'running');
  expect(await uses()).toEqual({});
  change('running', 'completed');
  expect(await uses()).toEqual({ memo: 1 });
});

test('two that read at once count each load once, and each sees what the other read', async () => {
  const { home, core, env, uses } = await testUsage();
  const other = createCore({ env, host: core.host });
  onTestFinished(() => other.close());
  for (const agent of INSTALLED_AGENT_IDS)
    writeConversation(home, agent, [{ say: 'Hi', loads: ['memo'] }]);
  await Promise.all([other.usage.read(), core.usage.read(), core.usage.read()]);
  expect(await uses()).toEqual({ memo: 4 });
  const view = await core.library.view();
  expect(core.usage.countsByName(view)).toBe(core.usage.countsByName(view));

  writeConversation(home, 'codex', [{ say: 'Hi', loads: ['memo'] }]);
  await other.usage.read();
  expect(core.usage.countsByName(view)?.get('memo')?.uses).toBe(5);
});

test('a read shows as a job, and Cancel or withdrawing consent ends it', async () => {
  const { home, core, uses } = await testUsage();
  const path = writeConversation(home, 'codex', [{ say: 'Hi', loads: ['memo'] }]);
  const release = tryLock(join(core.dataFolder, 'usage.lock'))!;
  const waiting = core.usage.read();
  expect(core.usage.status().reading).toBe(true);
  core.operations.cancel(core.operations.running('usage')[0]!.id);
  await expect(waiting).rejects.toMatchObject({ code: 'cancelled' });
  expect(core.usage.status()).toMatchObject({ reading: false, readAt: null });
  release();

  await Promise.all([
    expect(core.usage.read()).rejects.toMatchObject({ code: 'cancelled' }),
    core.usage.setConsent(false),
  ]);
  renameSync(path, `${path}.away`);
  await core.usage.setConsent(true);
  expect(await uses()).toEqual({});
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inEnglish, say } from '../../../shared/messages/say.ts';
import { agentComputer, memoIn, oneEach } from '../../../testing/agent-home.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';

test('Claude Code lists user skills, project skills, commands and then enabled plugins', async () => {
  const { system, see } = agentComputer({
    ...memoIn('app/.claude/skills', 'kit/skills', 'idle/skills'),
    'home/.claude/skills/zebra/SKILL.md': skillText('zebra'),
    'app/.claude/commands/deploy.md': '---\ndescription: Ships it.\n---\n',
    'home/.claude/settings.json': '{"enabledPlugins": {"kit@shop": true, "idle@shop": false}}',
  });
  const plugins = Object.fromEntries(
    ['kit', 'idle'].map((name) => [
      `${name}@shop`,
      [{ scope: 'user', installPath: join(system, name) }],
    ]),
  );
  writeFiles(system, {
    'home/.claude/plugins/installed_plugins.json': JSON.stringify({ version: 2, plugins }),
  });
  const { names, reasons } = await see('claude-code', { project: 'app' });
  expect(names).toEqual(['zebra', 'memo', 'deploy', 'kit:memo']);
  expect(reasons).toEqual({ 'idle/skills/memo/SKILL.md': 'plugin-off' });
});

test('Codex prefixes a plugin’s skills, and says when it cannot tell the version', async () => {
  const cache = 'home/.codex/plugins/cache/shop';
  const { names, reasons } = await agentComputer(
    memoIn(`${cache}/kit/1.0/skills`, `${cache}/two/1/skills`, `${cache}/two/2/skills`),
  ).see('codex');
  expect(names).toEqual(['kit:memo']);
  expect(Object.values(reasons)).toEqual(['plugin-versions', 'plugin-versions']);
});

test('OpenCode reads skills.paths, and says that it fetches no URL', async () => {
  const config =
    '{ // mine\n "skills": {"paths": ["~/more"], "urls": ["https://skills.example"]},\n}';
  const { names, notes } = await agentComputer({
    ...memoIn('home/more'),
    'home/.config/opencode/opencode.jsonc': config,
  }).see('opencode');
  expect(names).toEqual(['memo']);
  expect(inEnglish(notes[0])).toMatch(/not fetched/);
});

describe('turning a skill off', () => {
  const skills = oneEach([
    'home/.claude/skills',
    'home/.claude/skills',
    'home/.agents/skills',
    'home/.agents/skills',
  ]);

  test.each([
    ['claude-code', 'home/.claude/settings.json', '{"skillOverrides": {"s0": "off"}}', ['s1']],
    [
      'claude-code',
      'app/.claude/settings.local.json',
      '\ufeff{"skillOverrides": {"s1": "off"}}\r\n',
      ['s0'],
    ],
    [
      'codex',
      'home/.codex/config.toml',
      '[[skills.config]]\npath = "~/.agents/skills/s2/SKILL.md"\nenabled = false\n',
      ['s3'],
    ],
    ['gemini-cli', 'home/.gemini/settings.json', '{"skills": {"disabled": ["s3"]}}', ['s2']],
    [
      'opencode',
      'app/opencode.json',
      '{"permission": {"skill": {"s1": "deny"}}}',
      ['s0', 's2', 's3'],
    ],
    [
      'opencode',
      'home/.config/opencode/opencode.json',
      '{"permission": {"skill": {"s*": "deny", "s2": "allow"}}}',
      ['s2'],
    ],
  ])('%s, in %s', async (agent, path, config, left) => {
    const { names, entries } = await agentComputer({ ...skills, [path]: config }).see(agent, {
      project: 'app',
    });
    expect(names).toEqual(left);
    expect(inEnglish(entries.find(({ status }) => status === 'hidden')?.remarks[0]?.fix)).toContain(
      join(path),
    );
  });
  test('Claude Code’s name-only keeps the name', async () => {
    const { listed } = await agentComputer({
      ...skills,
      'home/.claude/settings.json': '{"skillOverrides": {"s0": "name-only"}}',
    }).see('claude-code');
    expect(listed.map(({ description }) => description)).toEqual([null, expect.any(String)]);
  });
  test.each([
    ['claude-code', 'home/.claude/settings.json'],
    ['codex', 'home/.codex/config.toml'],
  ])('settings of %s that cannot be read are named, and not quoted', async (agent, path) => {
    const { names, notes } = await agentComputer({
      ...skills,
      [path]: '{"key": "made-up-secret" ',
    }).see(agent);
    expect(names).toHaveLength(2);
    expect(inEnglish(notes[0])).toContain(join(path));
    expect(notes.map(say).join()).not.toContain('made-up-secret');
  });
});

test('Gemini CLI skips a project that the user does not trust', async () => {
  const { system, see } = agentComputer(memoIn('app/.gemini/skills'));
  expect(inEnglish(await see('gemini-cli', { project: 'app' }))).toMatchObject({
    names: ['memo'],
    notes: expect.arrayContaining([expect.stringMatching(/assumes that you trust/)]),
  });
  writeFiles(system, {
    'home/.gemini/trustedFolders.json': JSON.stringify({ [join(system, 'app')]: 'DO_NOT_TRUST' }),
  });
  expect(Object.values((await see('gemini-cli', { project: 'app' })).reasons)).toEqual([
    'not-trusted',
  ]);
});

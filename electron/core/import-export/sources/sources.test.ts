import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import type { SkillSource } from '../../../../shared/import-export/source.ts';
import { needs } from '../../../../testing/abilities.ts';
import { folderState } from '../../../../testing/folder-state.ts';
import { skillText, writeFiles, type Files } from '../../../../testing/folders.ts';
import { gitRepository } from '../../../../testing/git-repository.ts';
import { tarFile } from '../../../../testing/tar-file.ts';
import { temporaryFolder } from '../../../../testing/temporary-folder.ts';
import { testCore } from '../../../../testing/test-core.ts';
import { fileServer } from '../../../../testing/web-server.ts';
import { zipFile } from '../../../../testing/zip-file.ts';
import { locate } from './locate.ts';

const MEMO = skillText('memo');
const WHOLE = { 'memo/SKILL.md': MEMO, 'memo/refs/a b.md': 'notes' };
const job = { signal: new AbortController().signal, report: () => undefined };
const hex = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');
const digest = (content: string | Uint8Array) => `sha256:${hex(content)}`;

/** Git is told that GitHub is a folder, and any other request for https ends at this test's server. */
async function setUp(files: Parameters<typeof fileServer>[0] = {}) {
  const hub = temporaryFolder();
  const server = await fileServer(files);
  const { core, home } = testCore(
    { Mine: {} },
    {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${pathToFileURL(hub).href}/.insteadOf`,
      GIT_CONFIG_VALUE_0: 'https://github.com/',
      HTTPS_PROXY: server.url,
    },
  );
  const layer = core.stacks.active().layers[0]!;
  function repository(name: string, content: Files) {
    needs('git');
    const made = gitRepository(writeFiles(join(hub, `${name}.git`), content));
    return { ...made, first: made.commit() };
  }
  return {
    ...server,
    core,
    home,
    repository,
    bring: (source: string) => core.importExport.importAll(source, layer, 'replace'),
    state: () => folderState(join(home, 'Mine')),
    current: (source: SkillSource) =>
      core.importExport.withSource(
        source,
        job,
        async (fetched) => (await fetched.skill({ ...source, name: 'memo' }))?.source,
      ),
  };
}

test('a failure says that a mistyped path was read as a repository', async () => {
  needs('git');
  const { bring, core } = await setUp();
  const said = /^“nothere\/x” is no folder or file here, so it was read as a repository on GitHub/;
  await expect(bring('nothere/x')).rejects.toThrow(said);
  await expect(core.catalogues.open('nothere/x')).rejects.toThrow(said);
  await expect(bring('github:nothere/x')).rejects.toThrow(/^There is no git repository/);
  await expect(bring('./nothere/x')).rejects.toMatchObject({ code: 'ENOENT' });
});

test('each address that people paste brings the skill that it names, at any depth', async () => {
  const { repository, bring, state, core, home } = await setUp();
  repository('acme/kit', {
    'deep/down/writer/SKILL.md': MEMO,
    'deep/down/writer/refs/a b.md': 'notes',
    'skills/memo/SKILL.md': skillText('decoy'),
  });
  for (const pasted of [
    'acme/kit@memo',
    'https://skills.sh/acme/kit/memo',
    'npx skills add acme/kit --skill Memo && touch made',
    'acme/kit/deep/down',
    'https://raw.githubusercontent.com/acme/kit/refs/heads/main/deep/down/writer/SKILL.md',
  ]) {
    const { imported } = await bring(pasted);
    expect([imported.length, state()]).toEqual([1, WHOLE]);
    expect(await core.importExport.origin(imported[0]!.path)).toMatchObject({
      kind: 'git',
      subfolder: 'deep/down/writer',
    });
  }
  expect([join(home, 'made'), 'made'].filter(fs.existsSync)).toEqual([]);
  for (const pasted of ['acme/kit', '/plugin marketplace add acme/kit'])
    expect((await bring(pasted)).imported.map(({ name }) => name)).toEqual(['memo', 'decoy']);
  await expect(bring('acme/kit@meno')).rejects.toMatchObject({
    nextStep: expect.stringContaining('memo'),
  });
  await expect(bring('/plugin install office@kit')).rejects.toMatchObject({ code: 'bad-address' });
});

test.each([
  ['docs/no-such-folder', ['file']],
  ['https://github.com/acme/notes.md', ['git']],
  ['https://github.com/acme/kit/archive/refs/heads/main.zip', ['download']],
  ['https://github.com/acme/kit/blob/main/.claude-plugin/marketplace.json', ['git']],
  ['https://gitlab.example.test/a/b/-/raw/main/memo/SKILL.md', ['git', 'download']],
  ['https://example.test/team/skills', ['git', 'index']],
  ['https://example.test', ['index']],
])('%s is tried as %j', (typed, kinds) => {
  expect(locate(typed, temporaryFolder()).candidates.map(({ kind }) => kind)).toEqual(kinds);
});

test('a link to a file is downloaded, and its key is not kept', async () => {
  const { url, bring, state, core } = await setUp({
    '/SKILL.md': MEMO,
    '/kit.zip': zipFile(WHOLE),
    '/kit.tar.gz': tarFile(WHOLE),
    '/login.md': '<!DOCTYPE html><title>Sign in</title>',
    '/outside.tgz': tarFile({ '../outside': 'x' }),
    '/cut.tgz': tarFile(WHOLE).subarray(0, 120),
  });
  expect((await bring(`${url}/SKILL.md`)).problems).toMatchObject([{ code: 'lone-file' }]);
  for (const name of ['kit.zip', 'kit.tar.gz']) {
    const { imported } = await bring(
      `${url.replace('//', '//me:made-up@')}/${name}?dl=1&token=made-up`,
    );
    expect(state()).toEqual(WHOLE);
    expect((await core.importExport.origin(imported[0]!.path))?.source).toBe(`${url}/${name}?dl=1`);
  }
  for (const [name, code] of [
    ['login.md', 'not-a-skill'],
    ['gone.zip', 'source-not-found'],
    ['outside.tgz', 'archive-leads-outside'],
    ['cut.tgz', 'archive-damaged'],
  ])
    await expect(bring(`${url}/${name}`)).rejects.toMatchObject({ code });
  expect(state()).toEqual(WHOLE);
});

const ARCHIVE = { 'SKILL.md': MEMO, 'refs/a b.md': 'notes' };
const $schema = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json';

test.each(['0.1.0', 'a draft of 0.2.0', '0.2.0'] as const)(
  'an index of %s is read, and its digests are checked',
  async (version) => {
    const archive = tarFile(ARCHIVE);
    const paths = Object.keys(ARCHIVE);
    const listed = Object.entries(ARCHIVE).map(([path, text]) => ({ path, digest: digest(text) }));
    const manifest = Object.entries(ARCHIVE).map(([path, text]) => `${path}\0${hex(text)}\n`);
    const index = {
      '0.1.0': {
        skills: [
          { name: 'memo', files: paths },
          { name: '../up', files: paths },
        ],
      },
      'a draft of 0.2.0': {
        version: '0.2.0',
        skills: [{ name: 'memo', files: listed, digest: digest(manifest.join('')) }, 7],
      },
      '0.2.0': {
        $schema,
        skills: [
          { name: 'memo', type: 'archive', url: 'memo.tgz', digest: digest(archive) },
          { name: 'new', type: 'other', url: 'x' },
        ],
      },
    }[version];
    const folder = `/docs/.well-known/${version === '0.1.0' ? 'skills' : 'agent-skills'}`;
    const files = {
      [`${folder}/index.json`]: `\uFEFF${JSON.stringify(index)}`,
      [`${folder}/memo.tgz`]: archive,
      [`${folder}/memo/SKILL.md`]: MEMO,
      [`${folder}/memo/refs/a%20b.md`]: 'notes',
    };
    const { url, bring, state, current } = await setUp(files);
    expect((await bring(`${url}/docs`)).problems).toMatchObject([{ code: 'not-imported' }]);
    expect(state()).toEqual(WHOLE);
    const source = { kind: 'index', address: `${url}/docs`, path: 'memo' } as const;
    const before = await current(source);

    files[`${folder}/memo.tgz`] = tarFile({ 'SKILL.md': 'changed' });
    files[`${folder}/memo/refs/a%20b.md`] = 'changed';
    if (version === '0.1.0') expect((await current(source))?.version).not.toBe(before?.version);
    else await expect(bring(`${url}/docs`)).rejects.toMatchObject({ code: 'wrong-digest' });
    expect(state()).toEqual(WHOLE);
  },
);

test('an index may not name a file on this computer, and a newer kind is refused', async () => {
  const secret = pathToFileURL(join(writeFiles(temporaryFolder(), { 'a.md': MEMO }), 'a.md')).href;
  const { url, bring } = await setUp({
    '/a.json': { $schema, skills: [{ name: 'memo', type: 'skill-md', url: secret }] },
    '/b.json': { version: '3.0.0', skills: [] },
    '/.well-known/agent-skills/index.json': '<html>',
  });
  await expect(bring(`${url}/a.json`)).rejects.toMatchObject({ code: 'link-refused' });
  await expect(bring(`${url}/b.json`)).rejects.toMatchObject({ code: 'not-a-catalogue' });
  await expect(bring(`${url}/.well-known/agent-skills/index.json`)).rejects.toThrow(
    'not valid JSON',
  );
  await expect(bring(url)).rejects.toThrow('publishes no list');
});

test('each kind of plugin source is read, and an update follows the marketplace', async () => {
  const one = (name: string, folder = 'skills') => ({
    [`${folder}/${name}/SKILL.md`]: skillText(name),
  });
  const zip = zipFile(one('zipped', 'plugin-1.0/skills'));
  const tarball = tarFile(one('packed', 'package/skills'));
  const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
  const { url, home, repository, bring, current, asked } = await setUp({
    '/a.zip': zip,
    '/p.tgz': tarball,
    '/@acme%2Fp': {
      versions: { '1.2.0': { dist: { tarball: '/p.tgz', integrity } }, '2.0.0': {} },
    },
  });
  const kit = repository('acme/kit', { ...one('memo'), ...one('inner', 'tools/x/skills') });
  const later = kit.commit({ 'skills/memo/more.md': 'more' });
  const write = (sha: string) =>
    writeFiles(join(home, 'market'), {
      ...one('near', 'plugins/near/skills'),
      ...one('named', 'all'),
      '.claude-plugin/marketplace.json': JSON.stringify({
        metadata: { pluginRoot: './plugins' },
        plugins: [
          { name: 'bare', source: 'near' },
          { name: 'top', source: './', skills: ['./all/named'] },
          {
            name: 'hub',
            source: { source: 'github', repo: 'acme/kit', ref: 'main', sha },
            skills: './skills',
          },
          { name: 'part', source: { source: 'git-subdir', url: 'acme/kit', path: 'tools/x' } },
          { name: 'whole', source: { source: 'url', url: pathToFileURL(kit.folder).href } },
          {
            name: 'zip',
            source: { source: 'archive', url: `${url}/a.zip`, sha256: hex(zip).toUpperCase() },
          },
          {
            name: 'npm',
            source: { source: 'npm', package: '@acme/p', version: '^1.0.0', registry: url },
          },
          { name: 'changed', source: { source: 'archive', url: `${url}/a.zip`, sha256: hex('') } },
          { name: 'run', source: { source: 'command', command: 'touch made' } },
          { name: 'out', source: '../Mine' },
        ],
      }),
    });
  const market = write(kit.first);
  const plugin = async (name: string) =>
    (await bring(`/plugin marketplace add "${market}"\n/plugin install ${name}@market`)).imported
      .map((skill) => skill.name)
      .join();

  expect(await bring(market)).toMatchObject({
    imported: { length: 2 },
    problems: [{ code: 'not-imported' }],
  });
  expect(asked).toEqual([]);
  const wanted = {
    bare: 'near',
    top: 'named',
    hub: 'memo',
    part: 'inner',
    whole: 'memo,inner',
    zip: 'zipped',
    npm: 'packed',
  };
  for (const [name, skills] of Object.entries(wanted)) expect(await plugin(name)).toBe(skills);
  await expect(plugin('changed')).rejects.toMatchObject({ code: 'wrong-digest' });
  await expect(plugin('run')).rejects.toThrow('runs nothing');
  await expect(plugin('out')).rejects.toThrow('leads outside');

  const marketplace = { kind: 'folder', address: market, path: '' } as const;
  const source = {
    kind: 'git',
    address: '',
    path: 'skills/memo',
    plugin: { name: 'hub', marketplace },
  } as const;
  expect(await current(source)).toMatchObject({ version: kit.first, plugin: source.plugin });
  write(later);
  expect((await current(source))?.version).toBe(later);
});

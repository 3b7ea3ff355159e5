import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tarFile } from '../../../testing/tar-file.ts';
import { memo, testUpdates } from '../../../testing/test-updates.ts';
import { fileServer } from '../../../testing/web-server.ts';
import { zipFile } from '../../../testing/zip-file.ts';

type Served = Parameters<typeof fileServer>[0];

const digest = (text: string) => `sha256:${createHash('sha256').update(text).digest('hex')}`;

/** A registry with one package, and a marketplace whose plugin is that package at `range`. */
function npmPlugin(url: string, texts: Record<string, string>, range?: string): Served {
  const served: Served = {};
  const versions: Record<string, object> = {};
  for (const [version, text] of Object.entries(texts)) {
    const archive = tarFile({ 'package/skills/memo/SKILL.md': text, 'package/package.json': '{}' });
    const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
    served[`/office-${version}.tgz`] = archive;
    versions[version] = { dist: { tarball: `${url}/office-${version}.tgz`, integrity } };
  }
  const source = { source: 'npm', package: '@acme/office', version: range, registry: url };
  return {
    ...served,
    '/@acme%2Foffice': { versions, 'dist-tags': { latest: Object.keys(texts).at(-1) } },
    '/marketplace.json': { plugins: [{ name: 'office', source }] },
  };
}

const pluginAt = (url: string) =>
  `/plugin marketplace add ${url}/marketplace.json\n/plugin install office`;

interface Source {
  kind: string;
  address: (url: string) => string;
  /** What the server holds for one version of the skill. */
  serve: (url: string, text: string, version: number) => Served;
}

test.each<Source>([
  {
    kind: 'a download',
    address: (url) => `${url}/memo.zip`,
    serve: (_url, text, version) => ({
      '/memo.zip': zipFile({ [`memo-${version}/SKILL.md`]: text }),
    }),
  },
  {
    kind: 'an index',
    address: (url) => url,
    serve: (_url, text, version) => ({
      [`/${version}/SKILL.md`]: text,
      '/.well-known/agent-skills/index.json': {
        skills: [
          { name: 'memo', type: 'skill-md', url: `/${version}/SKILL.md`, digest: digest(text) },
        ],
      },
    }),
  },
  {
    kind: 'a plugin',
    address: pluginAt,
    serve: (url, text, version) => ({
      [`/${version}.zip`]: zipFile({ 'skills/memo/SKILL.md': text }),
      '/marketplace.json': {
        plugins: [{ name: 'office', source: { source: 'archive', url: `${url}/${version}.zip` } }],
      },
    }),
  },
  {
    kind: 'a plugin on npm',
    address: pluginAt,
    serve: (url, text, version) => npmPlugin(url, { [`${version}.0.0`]: text }),
  },
])('a skill from $kind takes its update, and keeps an edit', async ({ address, serve }) => {
  const { core, layer, edit, read, check } = testUpdates();
  const served: Served = {};
  const { url } = await fileServer(served);
  Object.assign(served, serve(url, memo(), 1));
  await core.importExport.importAll(address(url), layer, 'skip');
  expect(await check()).toBe('current');

  edit({ 'SKILL.md': memo({ first: 'Mine' }) });
  Object.assign(served, serve(url, memo({ last: 'Theirs' }), 2));
  expect(await check()).toBe('available');
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': memo({ first: 'Mine', last: 'Theirs' }) });
  expect(await check()).toBe('current');

  for (const path of Object.keys(served)) Reflect.deleteProperty(served, path);
  expect(await check()).toBe('unreachable');
});

test('a check asks for the same file as the import, without its key', async () => {
  const { core, layer, check } = testUpdates();
  const { url, asked } = await fileServer({ '/get.md': memo() });
  const query = 'author=a&design=b&keyword=c';
  const keys = 'authorization=made-up&apiKey=made-up&sig=made-up';
  await core.importExport.importAll(`${url}/get.md?${query}&${keys}`, layer, 'skip');
  await check();
  expect(asked.at(-1)).toBe(`/get.md?${query}`);
});

test('another skill that is saved under the same file name is no update', async () => {
  const { core, home, layer, read } = testUpdates();
  const archive = join(home, 'skill.zip');
  const save = (text: string) => fs.writeFileSync(archive, zipFile({ 'SKILL.md': text }));
  save(memo());
  await core.importExport.importAll(archive, layer, 'skip');

  save('---\nname: invoice\ndescription: Sends invoices.\n---\n\nAdd the tax.\n');
  expect(await core.updates.check()).toMatchObject([{ failure: { code: 'source-has-no-skill' } }]);
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': memo() });

  save(memo({ name: 'memos', fields: 'description: Drafts memos.' }));
  expect(await core.updates.check()).toMatchObject([{ state: 'available' }]);
});

test('a plugin on npm stays within the range that its marketplace gives today', async () => {
  const { core, layer, path, read } = testUpdates();
  const served: Served = {};
  const { url } = await fileServer(served);
  const check = async () => (await core.updates.check())[0];
  Object.assign(served, npmPlugin(url, { '1.0.0': memo() }, '^1.0.0'));
  await core.importExport.importAll(pluginAt(url), layer, 'skip');

  const texts = { '1.1.0': memo({ last: 'Minor' }), '2.0.0': memo({ last: 'Major' }) };
  Object.assign(served, npmPlugin(url, texts, '^1.0.0'));
  expect(await check()).toMatchObject({ latest: { version: '1.1.0' }, notes: [] });
  const { undo } = await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': texts['1.1.0'] });
  await core.operations.undo(undo);
  expect(read()).toEqual({ 'SKILL.md': memo() });
  expect(await core.updates.of(path)).toMatchObject({ source: { version: '1.0.0' } });

  Object.assign(served, npmPlugin(url, texts, '^2.0.0'));
  expect(await check()).toMatchObject({ latest: { version: '2.0.0' } });
  await core.updates.updateAll();

  Object.assign(served, npmPlugin(url, texts, '^3.0.0'));
  expect((await check())?.failure?.message.$message).toBe('source-not-found.version');
  Object.assign(served, npmPlugin(url, { '3.0.0': memo() }), {
    '/office-3.0.0.tgz': served['/office-1.1.0.tgz'],
  });
  expect(await check()).toMatchObject({ state: 'unreachable', failure: { code: 'wrong-digest' } });
  served['/@acme%2Foffice'] = '<html>Sign in</html>';
  expect((await check())?.failure?.message.$message).toBe('source-not-found.registry');
  await core.updates.updateAll();
  expect(read()).toEqual({ 'SKILL.md': texts['2.0.0'] });
});

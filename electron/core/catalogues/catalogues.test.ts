import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderState } from '../../../testing/folder-state.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { fileServer } from '../../../testing/web-server.ts';
import { zipFile } from '../../../testing/zip-file.ts';

const PAGE = { offset: 0, limit: 50 };

test('a long index is searched with one request, and what is imported is what was read', async () => {
  const skills = Array.from({ length: 5000 }, (_, at) => ({
    name: `skill-${at}`,
    description: at === 7 ? 'Résumé or memo, 简历' : 'Other',
    files: ['SKILL.md'],
  }));
  const files = {
    '/.well-known/skills/index.json': {
      skills: [...skills, { name: 'memo', description: '', files: ['SKILL.md'] }],
    },
    '/.well-known/skills/memo/SKILL.md': skillText('memo'),
  };
  const { url, asked } = await fileServer(files);
  const { core, home } = testCore({ Base: { 'memo/SKILL.md': skillText('memo') }, Mine: {} });
  const { catalogues } = core;
  const { id } = await catalogues.open(`${url}/.well-known/skills/index.json`);
  const names = async (query: string) =>
    (await catalogues.search(id, query, PAGE)).rows.map(({ name }) => name);

  expect(await catalogues.search(id, '', PAGE)).toMatchObject({
    total: 5001,
    rows: { length: 50 },
  });
  expect([await names('MEMO'), await names('resume 简'), await names('.*')]).toEqual([
    ['memo', 'skill-7'],
    ['skill-7'],
    [],
  ]);
  expect(asked).toHaveLength(1);
  const [memo] = (await catalogues.search(id, 'memo', PAGE)).rows;
  expect(memo?.inLibrary).toBe(true);
  expect(await catalogues.details(id, memo!.id)).toMatchObject({
    source: skillText('memo'),
    licence: null,
  });

  files['/.well-known/skills/memo/SKILL.md'] = 'changed';
  await catalogues.choose(id, [memo!.id]);
  await core.importExport.imports.apply(id, core.stacks.active().layers[1]!, [
    { index: 0, onClash: 'skip' },
  ]);
  await catalogues.close(id);
  expect(folderState(join(home, 'Mine'))).toEqual({ 'memo/SKILL.md': skillText('memo') });
  expect(fs.readdirSync(join(core.dataFolder, 'imports'))).toEqual([]);
  await expect(names('')).rejects.toMatchObject({ code: 'catalogue-closed' });
});

test('a plugin that lies elsewhere is fetched when asked for, and its skills take its place', async () => {
  const { url, asked } = await fileServer({
    '/a.zip': zipFile({
      'skills/far/SKILL.md': skillText('far'),
      'skills/far/LICENSE.txt': '\n  # Own terms\n',
    }),
  });
  const { core, home } = testCore({ Mine: {} });
  const plugins = [
    { name: 'away', description: 'Travel', source: { source: 'archive', url: `${url}/a.zip` } },
  ];
  writeFiles(home, {
    'market/.claude-plugin/marketplace.json': JSON.stringify({ plugins }),
    'market/LICENSE': 'MIT License\n',
    'market/near/SKILL.md': skillText('near'),
  });
  const { catalogues } = core;
  const { id } = await catalogues.open('~/market/.claude-plugin/marketplace.json');
  const [near, away] = (await catalogues.search(id, '', PAGE)).rows;
  expect([away?.kind, away?.where, asked]).toEqual(['plugin', `${url}/a.zip`, []]);
  expect((await catalogues.details(id, near!.id)).licence).toEqual({
    text: 'MIT License',
    of: 'source',
  });

  const [far] = (await Promise.all([1, 2].map(() => catalogues.openPlugin(id, away!.id)))).flat();
  expect((await catalogues.search(id, 'travel', PAGE)).rows).toMatchObject([
    { id: far, name: 'far' },
  ]);
  expect((await catalogues.details(id, far!)).licence).toEqual({ text: 'Own terms', of: 'skill' });
});

test('a stack’s catalogues travel in its file, hold no key, and come back with Undo', async () => {
  const { core, home } = testCore({ Mine: {} });
  const { catalogues } = core;
  writeFiles(home, { 'team/market/a/SKILL.md': skillText('a') });
  catalogues.add('~/team/market');
  catalogues.add('/plugin marketplace add acme/kit@v2');
  expect(() => catalogues.add('acme/kit#v2')).toThrow('already has');
  expect(() => catalogues.add('https://example.test/index.json?token=made-up')).toThrow(
    'a password or a key',
  );
  const kit = { name: 'kit', address: 'https://github.com/acme/kit.git#v2' };
  await core.operations.undo(catalogues.remove(kit.address).undo);

  await core.stackFiles.save('default', join(home, 'team', 'stack.json'));
  const text = fs.readFileSync(join(home, 'team', 'stack.json'), 'utf8');
  expect(JSON.parse(text).catalogues).toEqual([{ name: 'market', address: './market' }, kit]);
  const mate = testCore({ Mine: {} });
  await mate.core.stackFiles.open(
    join(writeFiles(mate.home, { 'stack.json': text }), 'stack.json'),
  );
  expect(mate.core.catalogues.list().own).toEqual([
    { name: 'market', address: join(mate.home, 'market') },
    kit,
  ]);
});

test('a catalogue is kept once however it is spelt, and its Undo leaves later ones alone', async () => {
  const { core } = testCore({ Mine: {} });
  const { catalogues } = core;
  const first = catalogues.add('acme/kit');
  for (const twin of ['https://github.com/acme/kit', 'https://github.com/acme/kit/'])
    expect(() => catalogues.add(twin)).toThrow('already has');
  const { address } = catalogues.list().known[0]!;
  catalogues.add(address, 'Known');
  expect(catalogues.list().known.map((known) => known.address)).not.toContain(address);
  await core.operations.undo(first.undo);
  expect(catalogues.list().own.map(({ name }) => name)).toEqual(['Known']);
});

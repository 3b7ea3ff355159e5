import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verbatim } from '../../../shared/messages/message.ts';
import { inEnglish, say } from '../../../shared/messages/say.ts';
import { newLayer } from '../../../shared/stack/stack.ts';
import { skillText } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { hashOf } from '../storage/index.ts';

const bytesOf = (text: string) => Buffer.from(text);
const MEMO = { 'SKILL.md': skillText('memo'), 'references/a.md': 'a', '.config/b': 'b' };

describe.each(['folder', 'database'] as const)('in a %s layer', (kind) => {
  async function setUp() {
    const { core, home } = testCore({ Other: {} });
    mkdirSync(join(home, 'mine'));
    const layer = newLayer(
      'Mine',
      kind === 'folder' ? { kind, path: join(home, 'mine') } : { kind, id: 'mine' },
    );
    const other = core.stacks.active().layers[0]!;
    core.stacks.save({ ...core.stacks.active(), layers: [other, layer] });
    const { curation } = core;
    const files = Object.entries(MEMO).map(([path, text]) => ({ path, bytes: bytesOf(text) }));
    const { result } = await curation.change((steps) =>
      steps.put({ layer, name: 'memo', label: verbatim('Created'), files }),
    );
    const contents = async (path = result.path) =>
      Object.fromEntries(
        curation
          .readVersion((await curation.currentVersion(path)).id)
          .map((file) => [file.path, Buffer.from(file.bytes).toString()]),
      );
    const names = async () => (await core.library.layerView(layer)).copies.map(({ name }) => name);
    return { core, curation, layer, other, path: result.path, contents, names };
  }

  test('a save is refused when the file changed, and can be undone, compared and restored', async () => {
    const { core, curation, path, contents } = await setUp();
    const file = { path: 'references/a.md', bytes: bytesOf('new') };
    await expect(
      curation.saveFile(path, { ...file, expectedHash: hashOf('stale') }),
    ).rejects.toMatchObject({ code: 'changed-on-disk' });
    await expect(curation.saveFile(path, { ...file, expectedHash: null })).rejects.toMatchObject({
      code: 'changed-on-disk',
    });
    expect(await contents()).toEqual(MEMO);

    await core.operations.undo(
      (await curation.saveFile(path, { ...file, expectedHash: hashOf('a') })).undo,
    );
    expect(await contents()).toEqual(MEMO);

    const { undo } = await curation.saveFile(path, file);
    await curation.saveFile(path, { ...file, bytes: bytesOf('newer') });
    await expect(core.operations.undo(undo)).rejects.toMatchObject({ code: 'changed-on-disk' });

    await curation.change((steps) =>
      steps.addFiles(path, [{ path: 'scripts\\run.py', bytes: bytesOf('x') }]),
    );
    const versions = await curation.versions(path);
    expect(inEnglish(versions[0])).toMatchObject({
      label: 'Added scripts/run.py',
      changes: [{ path: 'scripts/run.py', change: 'added' }],
    });
    const first = versions.at(-1)!;
    expect(curation.compareVersions(first.id, versions[0]!.id, file.path)).toMatchObject({
      before: 'a',
      after: 'newer',
    });
    const restored = await curation.change((steps) => steps.restore(path, first.id));
    expect(await contents()).toEqual(MEMO);
    await core.operations.undo(restored.undo);
    expect(await contents()).toEqual({
      ...MEMO,
      'references/a.md': 'newer',
      'scripts/run.py': 'x',
    });
  });

  test('a change that fails halfway is taken back whole', async () => {
    const { curation, path, contents, names } = await setUp();
    const failing = curation.change(async (steps) => {
      await steps.copy(path, { name: 'second' });
      await steps.changeFiles(
        path,
        [
          { path: 'references/a.md', bytes: null },
          { path: 'new/c.md', bytes: bytesOf('c') },
        ],
        verbatim('Edited'),
      );
      await steps.changeFiles(
        path,
        [{ path: '../outside.md', bytes: bytesOf('x') }],
        verbatim('Edited'),
      );
    });
    await expect(failing).rejects.toMatchObject({ code: 'path-outside' });
    expect([await names(), await contents(), await curation.listTrash()]).toEqual([
      ['memo'],
      MEMO,
      [],
    ]);
  });

  test('delete goes to the trash, and what has taken the place is never overwritten', async () => {
    const { core, curation, layer, path, contents, names } = await setUp();
    const { undo } = await curation.change((steps) => steps.trash(path));
    expect(await names()).toEqual([]);
    await curation.change((steps) => steps.create(layer, skillText('memo', 'Newer.')));
    await expect(core.operations.undo(undo)).rejects.toMatchObject({ code: 'name-taken' });

    const [item] = await curation.listTrash();
    await curation.change((steps) => steps.putBack(item!.id, { swap: true }));
    expect(await contents()).toEqual(MEMO);
    const trash = await curation.listTrash();
    expect(trash).toMatchObject([{ name: 'memo', reason: 'replaced' }]);
    await curation.eraseFromTrash([trash[0]!.id]);
    expect(await curation.listTrash()).toEqual([]);
  });

  test('a rename takes the folder, history, tags and off switch along', async () => {
    const { core, curation, path, contents, names } = await setUp();
    curation.tags.change(['memo'], { add: [' Writing '] });
    core.stacks.switchSkills(['memo'], false);
    for (const name of ['../up', 'Memo', 'a/b', '', 'con']) {
      await expect(curation.change((steps) => steps.rename(path, name))).rejects.toMatchObject({
        code: 'invalid-name',
      });
    }
    const { result, undo } = await curation.change((steps) => steps.rename(path, '备忘录'));
    expect((await core.library.locate(result.path)).copy).toMatchObject({
      name: '备忘录',
      folder: '备忘录',
      problems: [],
    });
    expect((await curation.versions(result.path)).map(({ label }) => say(label))).toEqual([
      'Renamed from memo',
      'Created',
    ]);
    expect(curation.tags.shared(['备忘录'])).toEqual(['writing']);
    expect(core.stacks.active().block).toContain('备忘录');
    await core.operations.undo(undo);
    expect([await names(), await contents()]).toEqual([['memo'], MEMO]);
  });

  test('a move replaces only when told to, and Undo brings both skills back', async () => {
    const { core, curation, other, path, contents, names } = await setUp();
    const rival = (
      await curation.change((steps) => steps.create(other, skillText('memo', 'Rival.')))
    ).result.path;
    await expect(curation.change((steps) => steps.move(path, other))).rejects.toMatchObject({
      code: 'name-taken',
    });
    const { undo } = await curation.change((steps) => steps.move(path, other, 'replace'));
    expect([await names(), await contents(rival)]).toEqual([[], MEMO]);
    await core.operations.undo(undo);
    expect(say((await curation.versions(rival)).at(-1)!.label)).toBe('Created');
    expect([await contents(), await contents(rival)]).toEqual([
      MEMO,
      { 'SKILL.md': skillText('memo', 'Rival.') },
    ]);
  });

  test("a skill's files can be renamed and deleted, but not its SKILL.md", async () => {
    const { core, curation, path, contents } = await setUp();
    await expect(
      curation.change((steps) => steps.deleteFile(path, './SKILL.md')),
    ).rejects.toMatchObject({ code: 'skill-file-needed' });
    await expect(
      curation.change((steps) => steps.renameFile(path, 'references/a.md', 'SKILL.md')),
    ).rejects.toMatchObject({ code: 'name-taken' });
    const { undo } = await curation.change(async (steps) => {
      await steps.renameFile(path, 'references', 'docs');
      await steps.deleteFile(path, '.config');
    });
    expect(await contents()).toEqual({ 'SKILL.md': MEMO['SKILL.md'], 'docs/a.md': 'a' });
    await core.operations.undo(undo);
    expect(await contents()).toEqual(MEMO);
  });

  test('a read-only layer refuses every change, and can be copied from', async () => {
    const { core, curation, layer, other, path, contents } = await setUp();
    core.stacks.save({ ...core.stacks.active(), layers: [other, { ...layer, readOnly: true }] });
    const attempts: Parameters<typeof curation.change<unknown>>[0][] = [
      (steps) => steps.changeFiles(path, [{ path: 'x', bytes: bytesOf('x') }], verbatim('Edited')),
      (steps) => steps.trash(path),
      (steps) => steps.rename(path, 'other'),
      (steps) => steps.move(path, other),
      (steps) => steps.copy(path, { name: 'other' }),
      (steps) => steps.deleteFile(path, 'references'),
    ];
    for (const job of attempts)
      await expect(curation.change(job)).rejects.toMatchObject({ code: 'read-only-layer' });
    const { result } = await curation.change((steps) => steps.copy(path, { layer: other }));
    expect(await contents(result.path)).toEqual(MEMO);
  });
});

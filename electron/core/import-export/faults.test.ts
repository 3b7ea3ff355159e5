import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { explainError } from '../../../shared/errors.ts';
import { say } from '../../../shared/messages/say.ts';
import { folderState } from '../../../testing/folder-state.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { CLI } from '../../../testing/run-cli.ts';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { testCore } from '../../../testing/test-core.ts';
import { zipFile } from '../../../testing/zip-file.ts';

const OLD = { 'SKILL.md': skillText('memo', 'Old.'), 'old.md': 'old' };
const NEW = { 'SKILL.md': skillText('memo', 'New.'), 'refs/new.md': 'new'.repeat(100_000) };
const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

function setUp() {
  const { core, home, env } = testCore({ Mine: under('memo', OLD) });
  writeFiles(home, {
    'new.zip': zipFile({
      ...under('a', { 'SKILL.md': skillText('added') }),
      ...under('memo', NEW),
    }),
    'old.zip': zipFile(under('memo', OLD)),
  });
  const [root, layer] = [join(home, 'Mine'), core.stacks.active().layers[0]!];
  const path = join(root, 'memo', 'SKILL.md');
  const jobs = {
    import: () => core.importExport.importAll(join(home, 'new.zip'), layer, 'replace'),
    save: () =>
      core.curation.saveFile(path, { path: 'SKILL.md', bytes: Buffer.from(NEW['SKILL.md']) }),
  };
  return { core, home, env, root, jobs };
}

/** What a scan would find under the name: there is always a copy, and each is whole. */
function expectWhole(root: string, allowed: object[]) {
  const copies = fs.readdirSync(root).filter((name) => name.startsWith('memo'));
  expect(copies).not.toEqual([]);
  for (const name of copies) {
    const visible = Object.entries(folderState(join(root, name))).filter(
      ([file]) => !file.startsWith('.'),
    );
    expect(allowed).toContainEqual(Object.fromEntries(visible));
  }
}

/** Calls `listener` before each call that writes to the disk. */
function beforeEachWrite(listener: (path: string) => void) {
  const calls = [
    [fs, ['renameSync', 'writeFileSync', 'mkdirSync']],
    [fs.promises, ['copyFile', 'mkdir']],
  ] as const;
  for (const [owner, names] of calls) {
    for (const name of names) {
      const real = Reflect.get(owner, name);
      vi.spyOn(owner as never, name as never).mockImplementation(((...words: unknown[]) => {
        listener(String(words[0]));
        return real(...words);
      }) as never);
    }
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
}

describe.each(['import', 'save'] as const)('%s', (name) => {
  const result = name === 'import' ? NEW : { ...OLD, 'SKILL.md': NEW['SKILL.md'] };

  test('leaves the skill whole between any two writes, which is where a kill would leave it', async () => {
    const { root, jobs } = setUp();
    let checks = 0;
    beforeEachWrite(() => {
      checks++;
      expectWhole(root, [OLD, result]);
    });
    await jobs[name]();
    expect(checks).toBeGreaterThan(1);
    expect(folderState(join(root, 'memo'))).toEqual(result);
  });

  test('leaves the layer as it was, whichever write finds the disk full', async () => {
    const { core, root, jobs } = setUp();
    await core.library.view();
    core.database();
    let writesLeft = Infinity;
    beforeEachWrite((path) => {
      if (writesLeft-- === 0) throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', path });
    });
    let failures = 0;
    for (; ; failures++) {
      writesLeft = failures;
      const failure = await jobs[name]().then(() => null, explainError);
      if (!failure) break;
      expect(say(failure.message)).toContain('The disk is full');
      expect([folderState(root), await core.curation.listTrash()]).toEqual([
        under('memo', OLD),
        [],
      ]);
    }
    expect(failures).toBeGreaterThan(1);
    expect(folderState(join(root, 'memo'))).toEqual(result);
  });
});

const canMount =
  (await execa('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp'], { reject: false }))
    .exitCode === 0;

// Only Linux lets a test mount a small disk of its own, which no other process sees.
test.skipIf(!canMount).each([
  ['full', 'true', 'The disk is full'],
  ['read-only', 'mount -o remount,ro "$DISK"', 'The disk is read-only'],
])(
  'on a disk that is really %s, an import and a save change nothing and say why',
  async (_, prepare, cause) => {
    const { home, env, root } = setUp();
    const broken = `\uFEFF${skillText('long', 'Long.', 'x'.repeat(150_000))}`;
    writeFiles(root, { 'long/SKILL.md': broken });
    const [disk, after] = [temporaryFolder(), temporaryFolder()];
    const script = `
    mount -t tmpfs -o size=256k none "$DISK" && cp -r Mine/. "$DISK" && ${prepare} || exit
    "$NODE" "$CLI" import new.zip --into "$DISK" --on-clash replace > import.txt 2>&1
    "$NODE" "$CLI" validate --fix "$DISK" > save.txt 2>&1
    cp -r "$DISK/." "$AFTER"`;
    await execa('unshare', ['-rm', 'sh', '-c', script], {
      cwd: home,
      env: { ...env, DISK: disk, AFTER: after, NODE: process.execPath, CLI },
      extendEnv: false,
    });
    for (const output of ['import.txt', 'save.txt'])
      expect(fs.readFileSync(join(home, output), 'utf8')).toContain(cause);
    expect(folderState(after)).toEqual(folderState(root));
  },
);

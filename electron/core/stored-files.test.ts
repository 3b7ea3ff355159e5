import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { inEnglish } from '../../shared/messages/say.ts';
import { writeFiles } from '../../testing/folders.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { testCore } from '../../testing/test-core.ts';
import { setAsideStoredFile, storedFileFaults } from './stored-files.ts';

function newerDatabase() {
  const path = join(temporaryFolder(), 'data.db');
  new Database(path).exec('CREATE TABLE future (x); PRAGMA user_version = 999').close();
  return readFileSync(path);
}

test.each([
  ['settings', 'settings.json', () => '{"version": 1, "stacks": {', /cannot be read/],
  [
    'settings',
    'settings.json',
    () => '{"version": 1, "stacks": {"saved": [{"id": 3}]}}',
    /fault under "stacks"/,
  ],
  ['settings', 'settings.json', () => '{"version": 2}', /newer version/],
  ['data', 'data.db', () => 'This is not a database. '.repeat(100), /damaged/],
  ['data', 'data.db', newerDatabase, /newer version/],
] as const)(
  'unusable %s (%#) is explained, left untouched, and can be set aside',
  async (file, name, content, cause) => {
    const { core } = testCore();
    const path = join(writeFiles(core.dataFolder, { [name]: content() }), name);
    const before = readFileSync(path);

    expect(inEnglish(storedFileFaults(core))).toMatchObject([
      { file, message: expect.stringMatching(cause), canSetAside: true },
    ]);
    expect(await core.library.loader().list()).not.toEqual([]);
    expect(() =>
      file === 'data' ? core.database() : core.stacks.switchSkills(['a'], false),
    ).toThrow(cause);
    expect(readFileSync(path)).toEqual(before);

    expect(readFileSync(await setAsideStoredFile(core, file))).toEqual(before);
    expect(storedFileFaults(core)).toEqual([]);
    await expect(setAsideStoredFile(core, file)).rejects.toMatchObject({ code: 'nothing-wrong' });
  },
);

test.each(['utf8', 'utf16le'] as const)(
  'settings saved by hand as %s with a mark are read, and unknown parts kept',
  (encoding) => {
    const { core } = testCore();
    writeFiles(core.dataFolder, {
      'settings.json': Buffer.from(
        '\uFEFF{\r\n"library": {"sweepSeconds": 5}, "other": [1]}',
        encoding,
      ),
    });
    expect(core.library.settings.update({ maxSkillBytes: 2048 })).toEqual({
      sweepSeconds: 5,
      maxSkillBytes: 2048,
    });
    expect(JSON.parse(readFileSync(core.settings.path, 'utf8'))).toMatchObject({
      version: 1,
      other: [1],
    });
  },
);

test('making the core writes nothing', () => {
  expect(existsSync(testCore().core.dataFolder)).toBe(false);
});

import fs from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { writeFiles, type Files } from './folders.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** A gzipped archive of `paths`, which may lead out of its folder. */
export function tarFile(files: Files, paths = Object.keys(files)): Buffer {
  const file = join(temporaryFolder(), 'a.tgz');
  const cwd = writeFiles(join(temporaryFolder(), 'inner'), files);
  create({ cwd, file, gzip: true, sync: true, preservePaths: true }, paths);
  return fs.readFileSync(file);
}

import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { childPath, lastSegment, readOne } from '../backends/index.ts';
import { folderNameFor, numberedName, type Skill } from '../curation/index.ts';
import { inside, NOTES_FOLDER, walkSkill } from '../skill-files/index.ts';
import { createSizeLimit } from './archive-entries.ts';

export interface PackOptions {
  /** The root `evals/` holds the answers to the skill's tests. */
  includeEvals: boolean;
  signal?: AbortSignal | undefined;
}

export interface Packed {
  bytes: Uint8Array<ArrayBuffer>;
  files: string[];
  /** What the user might expect in it: links that lead out, and `.env` files, which hold keys. */
  leftOut: string[];
}

/** A ZIP with each skill's folder at its root. It keeps to the limits of an import. */
export async function packSkills(
  skills: readonly Skill[],
  { includeEvals, signal }: PackOptions,
): Promise<Packed> {
  const allow = createSizeLimit('export');
  const archive = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    dataDescriptor: false,
  });
  const tops = new Set<string>();
  const packed: Omit<Packed, 'bytes'> = { files: [], leftOut: [] };
  for (const { name, folder } of skills) {
    let top = folderNameFor(name);
    for (let number = 2; tops.has(top); number++) top = numberedName(name, number);
    tops.add(top);

    const { files, outsideLinks } = await walkSkill(
      folder,
      (path) => path === NOTES_FOLDER || (path === 'evals' && !includeEvals),
    );
    for (const { size } of files) allow(size);
    packed.leftOut.push(...outsideLinks.map((link) => childPath(top, link)));
    for (const { path, executable } of files) {
      signal?.throwIfAborted();
      const entry = childPath(top, path);
      const holdsKeys = /^\.env(\.local)?$/.test(lastSegment(path));
      (holdsKeys ? packed.leftOut : packed.files).push(entry);
      if (holdsKeys) continue;
      const bytes = await readOne(folder.backend, inside(folder, path).path);
      await archive.add(entry, new Uint8ArrayReader(bytes), {
        unixMode: executable ? 0o100755 : 0o100644,
        signal,
      });
    }
  }
  return { ...packed, bytes: await archive.close() };
}

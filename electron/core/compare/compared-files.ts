import type { Fingerprints } from '../../../shared/compare/file-changes.ts';
import { errorCode } from '../../../shared/errors.ts';
import type { FileVersion } from '../../../shared/overrides/merge.ts';
import { SKILL_FILE, type SkillCopy } from '../../../shared/skill/skill.ts';
import { asError, childPath, type FileInfo } from '../backends/index.ts';
import type { LocatedCopy, StackView } from '../library/index.ts';
import { listSkillFiles, readWhole } from '../skill-files/index.ts';
import { hashOf } from '../storage/index.ts';
import { versionOfBytes } from './file-content.ts';

export interface FileContent extends FileVersion {
  /** As it is spelt on disk, which for SKILL.md may be in lower case. */
  path: string;
  bytes: Uint8Array;
  hash: string;
  executable: boolean;
}

interface SkillFingerprints {
  /** Differ whenever the bytes do. */
  exact: Fingerprints;
  /** The same whatever the line ends and the encoding. */
  loose: Fingerprints;
  /** Differ also when only one of two files can be run. Many places keep no such mode. */
  withModes: Fingerprints;
  /** Some file could not be read, so how the copy differs from another is not known. */
  isUnread: boolean;
}

export type ReadFingerprints = (located: LocatedCopy) => Promise<SkillFingerprints>;

export function locateIn(view: StackView, copy: SkillCopy): LocatedCopy {
  const home = view.layers.find(({ layer }) => layer.name === copy.layer);
  if (!home) throw new Error(`${copy.path} is in no layer of ${view.stack.name}.`);
  return { copy, layer: home.layer, backend: home.backend };
}

type SharedFile = FileInfo & { key: string; path: string };

async function sharedFiles({ copy, backend }: LocatedCopy): Promise<SharedFile[]> {
  const { files } = await listSkillFiles({ backend, path: copy.folder }, 'compare');
  return files.map((file) => ({
    ...file,
    key: childPath(copy.folder, file.path) === copy.file ? SKILL_FILE : file.path.normalize(),
  }));
}

export function readFileOf({ copy, backend }: LocatedCopy, path: string): Promise<Uint8Array> {
  return readWhole({ backend, path: childPath(copy.folder, path) });
}

/** Every shared file of a copy or, with `only`, that one if it is there. */
export async function readContents(
  located: LocatedCopy,
  only?: string,
): Promise<Map<string, FileContent>> {
  const contents = new Map<string, FileContent>();
  for (const { key, path, executable } of await sharedFiles(located)) {
    if (only !== undefined && key !== only) continue;
    const bytes = await readFileOf(located, path);
    contents.set(key, { ...versionOfBytes(bytes), path, bytes, executable, hash: hashOf(bytes) });
  }
  return contents;
}

/** The reader remembers what it has seen, so asking again reads only the files that changed. */
export function createFingerprintReader(): ReadFingerprints {
  const known = new Map<string, { stamp: string; exact: string; loose: string }>();

  return async (located) => {
    const { copy, backend } = located;
    const files = await sharedFiles(located).catch(asError);
    // What cannot be read must never pass for identical.
    if (files instanceof Error) {
      const unread = new Map([[SKILL_FILE, copy.path]]);
      return { exact: unread, loose: unread, withModes: unread, isUnread: true };
    }
    const [exact, loose] = [new Map<string, string>(), new Map<string, string>()];
    const withModes = new Map<string, string>();
    let isUnread = false;
    for (const { key, path, stamp, executable } of files) {
      const location = backend.locate(childPath(copy.folder, path));
      let fingerprints = known.get(location);
      if (fingerprints?.stamp !== stamp) {
        const bytes = await readFileOf(located, path).catch(asError);
        fingerprints =
          bytes instanceof Error
            ? { stamp: '', exact: location, loose: location }
            : { stamp, exact: hashOf(bytes), loose: versionOfBytes(bytes).fingerprint };
        known.set(location, fingerprints);
        isUnread ||= bytes instanceof Error && errorCode(bytes) !== 'too-large';
      }
      exact.set(key, fingerprints.exact);
      loose.set(key, fingerprints.loose);
      withModes.set(key, executable ? `${fingerprints.exact} x` : fingerprints.exact);
    }
    return { exact, loose, withModes, isUnread };
  };
}

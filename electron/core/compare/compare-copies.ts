import { compareFields, type FieldRow } from '../../../shared/compare/compare-fields.ts';
import { allKeys, changeBetween, type Change } from '../../../shared/compare/file-changes.ts';
import type { FileVersion } from '../../../shared/overrides/merge.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { LocatedCopy } from '../library/index.ts';
import { readContents, type ReadFingerprints } from './compared-files.ts';

export type CopyName = Pick<SkillCopy, 'name' | 'layer' | 'path'> & { loads: boolean };

interface ComparedFile {
  path: string;
  change: Change | null;
}

export interface CopyComparison {
  before: CopyName;
  after: CopyName;
  fields: FieldRow[];
  files: ComparedFile[];
}

/** Both sides of one file; a side that lacks the file is empty. Null when either is not text. */
export type FileTexts = { before: string; after: string } | null;

export function nameOf({ name, layer, path, fields }: SkillCopy): CopyName {
  return { name, layer, path, loads: fields !== null };
}

export async function compareCopies(
  readFingerprints: ReadFingerprints,
  before: LocatedCopy,
  after: LocatedCopy,
): Promise<CopyComparison> {
  const [left, right] = [await readFingerprints(before), await readFingerprints(after)];
  const files = allKeys(left.exact, right.exact).map((path) => ({
    path,
    change: changeBetween(left.exact.get(path), right.exact.get(path)),
  }));
  const fields = compareFields(before.copy.fields, after.copy.fields);
  return { before: nameOf(before.copy), after: nameOf(after.copy), fields, files };
}

export function textsOf(
  before: FileVersion | undefined,
  after: FileVersion | undefined,
): FileTexts {
  const textOf = (version?: FileVersion): string =>
    version?.lines?.map((line) => `${line}\n`).join('') ?? '';
  return before?.lines === null || after?.lines === null
    ? null
    : { before: textOf(before), after: textOf(after) };
}

export async function compareFile(
  before: LocatedCopy | null,
  after: LocatedCopy | null,
  file: string,
): Promise<FileTexts> {
  const read = async (located: LocatedCopy | null): Promise<FileVersion | undefined> =>
    located ? (await readContents(located, file)).get(file) : undefined;
  return textsOf(await read(before), await read(after));
}

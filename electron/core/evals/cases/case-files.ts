import { errorCode } from '../../../../shared/errors.ts';
import { malformed, type CaseSource } from '../../../../shared/evals/case-json.ts';
import { TEST_LIMITS } from '../../../../shared/evals/limits.ts';
import { formatBytes } from '../../../../shared/limits.ts';
import { message } from '../../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../../shared/skill/skill.ts';
import { decodeText, type TextFile } from '../../../../shared/skill/text-file.ts';
import type { Resolution } from '../../../../shared/stack/precedence.ts';
import { childPath, readOne, type Backend } from '../../backends/index.ts';
import { backendOf, type StackView } from '../../library/index.ts';
import { hashOf } from '../../storage/index.ts';

export type CaseKind = 'triggers' | 'tasks';

/** New cases go into the first. The others are what other tools call the file. */
const FILE_NAMES: Record<CaseKind, [string, ...string[]]> = {
  triggers: ['evals/triggers.json', 'evals/eval_set.json', 'evals/eval_queries.json'],
  tasks: ['evals/evals.json'],
};

export function isCaseFile(path: string): boolean {
  return Object.values(FILE_NAMES).flat().includes(path);
}

export interface CaseFile {
  copy: SkillCopy;
  backend: Backend;
  /** Within the skill. */
  file: string;
  /** For messages. */
  location: string;
  /** Null when it does not exist yet. */
  size: number | null;
}

export function checkCaseFileSize(size: number, location: CaseSource): void {
  if (size > TEST_LIMITS.fileBytes) {
    throw malformed(
      location,
      message('case-fault.too-large', {
        size: formatBytes(size),
        limit: formatBytes(TEST_LIMITS.fileBytes),
      }),
    );
  }
}

export function decodeCases(bytes: Uint8Array, location: string): TextFile {
  checkCaseFileSize(bytes.length, location);
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    throw malformed(location, message('case-fault.workbook'));
  }
  const decoded = decodeText(bytes);
  if (!decoded.clean || decoded.text.includes('\0'))
    throw malformed(location, message('case-fault.not-utf-8'));
  return decoded;
}

/** The copies whose cases may stand for a skill, the one in use first. */
function copiesToSearch({ winner, copies }: Resolution): SkillCopy[] {
  return [...(winner ? [winner] : []), ...copies.filter((copy) => copy !== winner).reverse()];
}

/** An override with no cases of its own is held to those of the nearest copy that has some. */
export async function findCaseFile(
  view: StackView,
  resolution: Resolution,
  kind: CaseKind,
): Promise<CaseFile> {
  const place = (copy: SkillCopy, file: string, size: number | null): CaseFile => {
    const backend = backendOf(view, copy);
    return { copy, backend, file, size, location: backend.locate(childPath(copy.folder, file)) };
  };
  const copies = copiesToSearch(resolution);
  for (const copy of copies) {
    const infos = await backendOf(view, copy).stat(
      FILE_NAMES[kind].map((file) => childPath(copy.folder, file)),
    );
    for (const [index, file] of FILE_NAMES[kind].entries()) {
      const info = infos[index];
      // A file that cannot be looked at must not pass for one with no cases.
      if (info instanceof Error && !['ENOENT', 'ENOTDIR'].includes(errorCode(info) ?? ''))
        throw info;
      if (info && !(info instanceof Error) && info.kind === 'file')
        return place(copy, file, info.size);
    }
  }
  const [first] = copies;
  if (!first) throw new Error(`${resolution.name} has no copy.`);
  return place(first, FILE_NAMES[kind][0], null);
}

export async function readCaseFile({
  backend,
  copy,
  file,
  location,
  size,
}: CaseFile): Promise<TextFile & { hash: string | null }> {
  if (size === null) return { text: '', encoding: 'utf-8', clean: true, hash: null };
  checkCaseFileSize(size, location);
  const bytes = await readOne(backend, childPath(copy.folder, file));
  return { ...decodeCases(bytes, location), hash: hashOf(bytes) };
}

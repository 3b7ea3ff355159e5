import { posix } from 'node:path';
import { errorCode, errorText } from '../../../shared/errors.ts';
import { formatBytes } from '../../../shared/limits.ts';
import type { Finding } from '../../../shared/skill/problem.ts';
import type { SkillCopy, SkillFields } from '../../../shared/skill/skill.ts';
import { lastSegment, readOne, type Backend, type FileInfo } from '../backends/index.ts';

/** All that a scan keeps of a SKILL.md. */
export interface Summary {
  name: string;
  fields: SkillFields | null;
  findings: Finding[];
}

export interface SkillPlace {
  folder: string;
  file: string;
}

/** What the parser needs to know of where a skill is. */
export function parseContext(
  backend: Backend,
  { folder, file }: SkillPlace,
): { folderName: string; fileName: string } {
  const folderName =
    folder === '' ? posix.basename(backend.locate('').replaceAll('\\', '/')) : lastSegment(folder);
  return { folderName, fileName: lastSegment(file) };
}

function refusal(code: string, message: string): Finding {
  return { code, severity: 'error', message };
}

export function failureToRead(error: Error): Finding {
  return errorCode(error) === 'ENOENT'
    ? refusal(
        'dangling-link',
        'SKILL.md is a link that leads nowhere: what it pointed to was moved or deleted.',
      )
    : refusal('unreadable', `SKILL.md cannot be read. ${errorText(error)}`);
}

/** Why a SKILL.md is not even read, or null when it can be. */
export function refusalToRead(info: FileInfo, maxBytes: number): Finding | null {
  if (info.kind !== 'file')
    return refusal('not-a-file', 'SKILL.md is a pipe or a device, not a file.');
  if (info.size <= maxBytes) return null;
  return refusal(
    'too-large',
    `SKILL.md is too large: ${formatBytes(info.size)}, over the limit of ${formatBytes(maxBytes)}. Move the bulk into reference files, or raise the limit in Settings.`,
  );
}

export async function summarize(backend: Backend, place: SkillPlace): Promise<Summary> {
  // Loaded on demand: a scan that the index answers needs no parser.
  const { parseSkillFile } = await import('../../../shared/skill/parse-skill.ts');
  const { name, fields, findings } = parseSkillFile(
    await readOne(backend, place.file),
    parseContext(backend, place),
  );
  // The copy frees the file's text, which slices would keep alive, and is what the index gives back.
  return JSON.parse(JSON.stringify({ name, fields, findings })) as Summary;
}

/** A copy's instructions as they are now, or nothing if it is broken or gone. */
export async function readBody(backend: Backend, copy: SkillCopy): Promise<string> {
  const [bytes] = copy.fields ? await backend.read([copy.file]) : [];
  if (!bytes || bytes instanceof Error) return '';
  const { parseSkillFile } = await import('../../../shared/skill/parse-skill.ts');
  const { text, bodyStart } = parseSkillFile(bytes, parseContext(backend, copy));
  return text.slice(bodyStart);
}

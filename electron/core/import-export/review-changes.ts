import { compareFields } from '../../../shared/compare/compare-fields.ts';
import { allKeys } from '../../../shared/compare/file-changes.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { describeSize } from '../../../shared/messages/amounts.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import { SKILL_FILE, type SkillFields } from '../../../shared/skill/skill.ts';
import { encodeText } from '../../../shared/skill/text-file.ts';
import type { FileContent } from '../compare/index.ts';
import { reviewFile, type ReviewNote } from './review.ts';

type Contents = ReadonlyMap<string, FileContent>;

/** Something that an update brings and the version before it did not have. Finding none proves nothing. */
export interface UpdateNote extends Omit<ReviewNote, 'kind' | 'file'> {
  kind: ReviewNote['kind'] | 'field' | 'source';
  file?: string;
  /** For a field: its two values. Null stands for none. */
  before?: string | null;
  after?: string | null;
}

const KIND_ORDER: UpdateNote['kind'][] = [
  'instructions',
  'hidden-text',
  'script',
  'secrets',
  'network',
  'not-read',
  'field',
  'source',
];
const LICENCE_FILE = /^(licen[cs]e|copying)(\.\w+)?$/i;

const FIELD_NOTES = new Map([
  ['description', message('update-note.description')],
  ['allowed-tools', message('update-note.allowed-tools')],
  ['license', message('update-note.licence')],
]);

export function fieldsIn(files: Contents, name: string): SkillFields | null {
  const bytes = files.get(SKILL_FILE)?.bytes;
  return bytes ? parseSkillFile(bytes, { folderName: name }).fields : null;
}

function fieldNotes(name: string, old: Contents, now: Contents): UpdateNote[] {
  const fields = fieldsIn(now, name);
  const differences = fields ? compareFields(fieldsIn(old, name), fields) : [];
  // Every new skill has a description, and most have a licence.
  if (old.size === 0)
    return differences.flatMap(({ key, after }) =>
      key === 'allowed-tools' && after
        ? { kind: 'field', message: message('update-note.own-tools'), excerpt: after }
        : [],
    );
  return differences
    .filter(({ key, before, after }) => before !== after && !/^(name$|metadata\.)/.test(key))
    .map(({ key, before, after }) => ({
      kind: 'field',
      message: FIELD_NOTES.get(key) ?? message('update-note.field', { key }),
      before,
      after,
    }));
}

/**
 * The review stops after a few findings for each rule, so the lines that were there before are
 * blanked, and cannot crowd out a new one. A first line that makes it a script stays.
 */
function onlyNewLines({ lines, bytes }: FileContent, old: FileContent | undefined): Uint8Array {
  if (!lines || !old?.lines) return bytes;
  const known = new Set(old.lines);
  const isKept = (line: string, index: number): boolean =>
    !known.has(line) || (index === 0 && line.startsWith('#!'));
  return encodeText(lines.map((line, index) => (isKept(line, index) ? line : '')).join('\n'));
}

const isProgramNote = (note: ReviewNote): boolean => note.message.$message === 'review.program';

function fileNotes(file: string, now: FileContent, old: FileContent | undefined): UpdateNote[] {
  if (now.bytes.length > LIMITS.skillFileBytes) {
    const size = describeSize(now.bytes.length);
    return [{ kind: 'not-read', file, message: message('review.not-read', { size }) }];
  }
  const wasScript = old && reviewFile(file, old.bytes, old.executable).some(isProgramNote);
  const script: Message = message(
    wasScript ? 'update-note.script-changed' : 'update-note.script-new',
  );
  const bytes = wasScript || !now.executable ? onlyNewLines(now, old) : now.bytes;
  return reviewFile(file, bytes, now.executable).map((note) =>
    isProgramNote(note) ? { kind: 'script', file, message: script } : note,
  );
}

/** No comparison of lines shows these. */
function modeNotes(old: Contents, now: Contents): UpdateNote[] {
  return [...now].flatMap(([file, { executable }]): UpdateNote[] => {
    if (old.get(file)?.executable !== !executable) return [];
    return executable
      ? [{ kind: 'script', file, message: message('update-note.executable') }]
      : [{ kind: 'source', file, message: message('update-note.not-executable') }];
  });
}

export const mostWorryingFirst = (left: UpdateNote, right: UpdateNote): number =>
  KIND_ORDER.indexOf(left.kind) - KIND_ORDER.indexOf(right.kind);

/** What is newly worth a look in a skill's files, most worrying first. A new skill has no `old` ones. */
export function reviewChanges(name: string, old: Contents, now: Contents): UpdateNote[] {
  const ofFiles = allKeys(old, now).flatMap((path): UpdateNote[] => {
    const [before, after] = [old.get(path), now.get(path)];
    if (before?.fingerprint === after?.fingerprint) return [];
    const licence: UpdateNote[] =
      old.size > 0 && LICENCE_FILE.test(path)
        ? [{ kind: 'field', file: path, message: message('update-note.licence') }]
        : [];
    return [...licence, ...(after ? fileNotes(path, after, before) : [])];
  });
  return [...fieldNotes(name, old, now), ...modeNotes(old, now), ...ofFiles].sort(
    mostWorryingFirst,
  );
}

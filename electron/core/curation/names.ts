import { userError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { message } from '../../../shared/messages/message.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import { setField } from '../../../shared/skill/set-field.ts';
import { nameFault, toSkillName } from '../../../shared/skill/skill-name.ts';
import { decodeText, encodeText } from '../../../shared/skill/text-file.ts';
import { checkPath } from '../backends/index.ts';

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
/** File systems allow 255 bytes in a name. This leaves room for a number. */
const FOLDER_NAME_BYTES = 200;

/** A name that the user chose, which must be valid as it is. */
export function checkSkillName(name: string): void {
  const fault =
    nameFault(name) ?? (WINDOWS_DEVICE.test(name) ? message('name-fault.device') : null);
  if (fault !== null) throw userError('invalid-name', { name: JSON.stringify(name), fault });
}

/** The name in a SKILL.md, unless it has none that can be read. */
export function declaredName(bytes: Uint8Array): string | undefined {
  return parseSkillFile(bytes, { folderName: '' }).name || undefined;
}

/** One safe folder name, whatever a skill calls itself. */
export function folderNameFor(name: string): string {
  const letters = Array.from(toSkillName(name) || 'skill');
  while (Buffer.byteLength(letters.join('')) > FOLDER_NAME_BYTES) letters.pop();
  const folder = letters.join('');
  return WINDOWS_DEVICE.test(folder) ? `${folder}-skill` : folder;
}

/** `memo-2`, `memo-3` and so on, each still a valid name. */
export function numberedName(name: string, number: number): string {
  const suffix = `-${number}`;
  const stem = Array.from(folderNameFor(name)).slice(0, LIMITS.nameLength - suffix.length);
  return stem.join('').replace(/-$/, '') + suffix;
}

/** The bytes of a SKILL.md with another name, and nothing else changed. */
export function withName(bytes: Uint8Array, name: string): Uint8Array {
  const { text, encoding, clean } = decodeText(bytes);
  if (clean) return encodeText(setField(text, 'name', name), encoding);
  throw userError('not-utf8.rename', { name: JSON.stringify(name) });
}

/** A path within a skill as people type it, with either slash. */
export function checkFilePath(typed: string): string {
  const path = checkPath(process.platform === 'win32' ? typed.replaceAll('\\', '/') : typed);
  const segments = path.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (segments.length > 0) return segments.join('/');
  throw userError('invalid-name.no-file');
}

/** A path that the user chose for a new file, which must work on every system that the skill may reach. */
export function checkNewFilePath(typed: string): string {
  const path = checkFilePath(typed.trim().replaceAll('\\', '/'));
  const faulty = path
    .split('/')
    .find((name) => /[<>:"|?*\p{Cc}]|[ .]$/u.test(name) || WINDOWS_DEVICE.test(name));
  if (faulty === undefined) return path;
  throw userError('invalid-name.file', { name: JSON.stringify(faulty) });
}

import { basename } from 'node:path';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { lastSegment, type Entry, type FileInfo } from '../backends/index.ts';
import { UNFINISHED_WRITE } from '../storage/index.ts';
import { realLocationOf, type Place } from './place.ts';

/** Where the app keeps its own notes about one copy of a skill. No other copy inherits them. */
export const NOTES_FOLDER = '.skillstack';

const MADE_BY_TOOLS = /^(\.git|node_modules|__pycache__|__MACOSX|\.DS_Store|\._.*|.*\.pyc)$/;

/** Windows ignores dots and spaces at the end of a name, so they hide nothing. */
const SECRET_NAME = /^(\.env(\..+)?|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|.+\.(p12|pfx|ppk))[. ]*$/i;
const SAMPLE_NAME = /[._-](example|sample|template|tmpl|dist|schema)s?(\.\w+)?$/i;

/** A private key may have any name. These are the small files in which one is looked for. */
const MAY_HOLD_KEY = /^\.?[^.]+$|^id_|\.(pem|key|p8|asc|json|txt|bak|old)$/i;
const KEY_FILE_BYTES = 32 * 1024;
/** A heading alone, as in a sample with a placeholder, is no key. */
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY( BLOCK)?-----[^]{0,300}?[A-Za-z\d+/]{60}/;

export function isSkillFileName(name: string): boolean {
  return name.toLowerCase() === SKILL_FILE.toLowerCase();
}

/** Version control, installed packages, caches, and what the system or a killed write leaves. */
export function isMadeByTools(name: string): boolean {
  return MADE_BY_TOOLS.test(name) || UNFINISHED_WRITE.test(name);
}

/** Folders that agents do not look into, for skills or for a skill's files. */
export function isToolFolder(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__pycache__';
}

export function isVirtualEnvironment(entries: readonly Entry[]): boolean {
  return entries.some(({ name }) => name === 'pyvenv.cfg');
}

/** The one rule for a file of secrets: a `.env` file that is no sample, or a private key. */
export async function holdsSecrets(file: Place, { size, linked }: FileInfo): Promise<boolean> {
  const names = [lastSegment(file.path), ...(linked ? [basename(realLocationOf(file))] : [])];
  if (names.some((name) => SECRET_NAME.test(name) && !SAMPLE_NAME.test(name))) return true;
  if (size > KEY_FILE_BYTES || !names.some((name) => MAY_HOLD_KEY.test(name))) return false;
  const [bytes] = await file.backend.read([file.path]);
  return bytes instanceof Uint8Array && PRIVATE_KEY.test(Buffer.from(bytes).toString('latin1'));
}

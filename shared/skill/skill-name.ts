import { LIMITS } from '../limits.ts';
import { countCodePoints } from './text-edits.ts';

/** Why the specification rejects a name, as the rest of a sentence about it. Null if it does not. */
export function nameFault(typed: string): string | null {
  const name = typed.normalize('NFKC');
  if (name === '') return 'is empty';
  if (countCodePoints(name) > LIMITS.nameLength)
    return `is longer than ${LIMITS.nameLength} characters`;
  if (name !== name.toLowerCase()) return 'has capital letters';
  if (/\s/.test(name)) return 'has a space';
  const other = /[^\p{L}\p{M}\p{N}-]/u.exec(name)?.[0];
  if (other)
    return /\p{C}/u.test(other) ? 'has an invisible character' : `has the character “${other}”`;
  if (/^-|-$/.test(name)) return 'starts or ends with a hyphen';
  return name.includes('--') ? 'has two hyphens in a row' : null;
}

/** The nearest valid name, which is also safe as a folder's. Empty if the text has no letter or digit. */
export function toSkillName(text: string): string {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .normalize('NFKC')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, LIMITS.nameLength).join('').replace(/-$/, '');
}

export function sameName(left: string, right: string): boolean {
  return left === right || left.normalize('NFKC') === right.normalize('NFKC');
}

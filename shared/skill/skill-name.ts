import { LIMITS } from '../limits.ts';
import { message, type Message } from '../messages/message.ts';
import { countCodePoints } from './text-edits.ts';

/** Why the specification rejects a name, as the rest of a sentence about it. Null if it does not. */
export function nameFault(typed: string): Message | null {
  const name = typed.normalize('NFKC');
  if (name === '') return message('name-fault.empty');
  if (countCodePoints(name) > LIMITS.nameLength)
    return message('name-fault.long', { limit: LIMITS.nameLength });
  if (name !== name.toLowerCase()) return message('name-fault.capitals');
  if (/\s/.test(name)) return message('name-fault.space');
  const other = /[^\p{L}\p{M}\p{N}-]/u.exec(name)?.[0];
  if (other)
    return /\p{C}/u.test(other)
      ? message('name-fault.invisible')
      : message('name-fault.character', { character: other });
  if (/^-|-$/.test(name)) return message('name-fault.outer-hyphen');
  return name.includes('--') ? message('name-fault.two-hyphens') : null;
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

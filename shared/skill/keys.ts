import { message, type Message } from '../messages/message.ts';

/** The frontmatter keys that Skillstack acts on, with the help that the editor shows for them. */
export const KEY_HELP: ReadonlyMap<string, Message> = new Map([
  ['name', message('key-help.name')],
  ['description', message('key-help.description')],
  ['license', message('key-help.license')],
  ['compatibility', message('key-help.compatibility')],
  ['metadata', message('key-help.metadata')],
  ['allowed-tools', message('key-help.allowed-tools')],
  ['disable-model-invocation', message('key-help.disable-model-invocation')],
]);

export const TOOLS_KEYS = ['allowed-tools', 'allowed_tools'];

/** The keys whose value must be one piece of text. */
export const TEXT_KEYS = ['name', 'description', 'license', 'compatibility'];

/** The known key that was meant by one that differs only in capitals, spaces or separators. */
export function intendedKey(typed: string): string | undefined {
  if (KEY_HELP.has(typed) || TOOLS_KEYS.includes(typed)) return typed;
  const letters = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s*_\p{Pd}\p{Cf}]/gu, '');
  return [...KEY_HELP.keys()].find((key) => key.replaceAll('-', '') === letters);
}

const KEY_FORMS = [
  // Such as og:title, which is not a missing space.
  String.raw`(?![Nn]ame:|[Dd]escription:)[\w-]{1,30}(?::[\w-]{1,30}){1,4}(?=:(?:\s|$))`,
  String.raw`[\p{L}\p{N}\p{Cf}_*$<./][^:：#"\t]{0,60}?`,
  `"[^"]{1,60}"`,
  `'[^']{1,60}'`,
];

/** `key:` at the start of a line, in the ways that people type it. Groups: indent, key, separator. */
export const KEY_LINE = new RegExp(
  String.raw`^(\s*)(${KEY_FORMS.join('|')})(\s{0,8}[:：]\s*)`,
  'u',
);

/** Tells a key from prose or an address that happens to hold a colon. */
export function startsWithKey(line: string): boolean {
  const [head, , key = '', separator = ''] = KEY_LINE.exec(line) ?? [];
  if (head === undefined) return false;
  if (intendedKey(key) || /:[ \t]/.test(separator)) return true;
  if (head === line) return separator.includes(':') || /^[\w-]+$/.test(key);
  return /^[a-z][\w-]+$/.test(key) && !line.startsWith('//', head.length);
}

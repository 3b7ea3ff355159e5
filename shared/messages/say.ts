import { IntlMessageFormat } from 'intl-messageformat';
import { englishFor } from './english.ts';
import { isMessage, type Message, type MessageId } from './message.ts';

type Format = (values: Record<string, string | number>) => string;

/** ICU beyond a plain `{name}`: a number, a plural, a choice, or an apostrophe that quotes. */
const NEEDS_ICU = /\{(?!\w+\})|'['{}<>]/;

/** Parsing a text takes far longer than filling it in. */
const formats = new Map<MessageId, Format>();

function parse(text: string): Format {
  // The first use of Intl loads its locale data, which would add tens of milliseconds to a command.
  if (!NEEDS_ICU.test(text))
    return (values) => text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  const format = new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true });
  return (values) => String(format.format(values));
}

/** A message in words. Call it where the message is shown, and never to decide anything. */
export function say({ $message: id, values = {} }: Message): string {
  const format = formats.get(id) ?? parse(englishFor(id) ?? id);
  formats.set(id, format);
  const worded = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' ? say(value) : value,
  ]);
  return format(Object.fromEntries(worded));
}

/** The same data with a text in place of each message. */
export type InEnglish<Value> = Value extends Message
  ? string
  : Value extends object
    ? { [Key in keyof Value]: InEnglish<Value[Key]> }
    : Value;

/** These keys hold a skill's frontmatter or what a model wrote, where anything may look like a message. */
const FOREIGN_KEYS = new Set(['extra', 'metadata', 'input', 'messages']);

function wordAll(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(wordAll);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  if (isMessage(value)) return say(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, FOREIGN_KEYS.has(key) ? item : wordAll(item)]),
  );
}

/** For programs, which were promised sentences: the commands' JSON, the library and the router. */
export function inEnglish<Value>(value: Value): InEnglish<Value> {
  return wordAll(value) as InEnglish<Value>;
}

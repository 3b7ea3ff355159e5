import { IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH } from './english.ts';
import { isMessage, type Message, type MessageId } from './message.ts';

/** Parsing a text takes far longer than filling it in. */
const formats = new Map<MessageId, IntlMessageFormat>();

function formatFor(id: MessageId): IntlMessageFormat {
  const format =
    formats.get(id) ?? new IntlMessageFormat(ENGLISH[id], 'en', undefined, { ignoreTag: true });
  formats.set(id, format);
  return format;
}

/** A message in words. Call it where the message is shown, and never to decide anything. */
export function say({ $message: id, values = {} }: Message): string {
  const worded = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' ? say(value) : value,
  ]);
  return String(formatFor(id).format(Object.fromEntries(worded)));
}

/** The same data with a text in place of each message. */
export type InEnglish<Value> = Value extends Message
  ? string
  : Value extends object
    ? { [Key in keyof Value]: InEnglish<Value[Key]> }
    : Value;

function wordAll(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(wordAll);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  if (isMessage(value)) return say(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, wordAll(item)]));
}

/** For programs, which were promised sentences: the commands' JSON, the library and the router. */
export function inEnglish<Value>(value: Value): InEnglish<Value> {
  return wordAll(value) as InEnglish<Value>;
}

import { message, type Message } from '../messages/message.ts';
import { recovered, type Finding, type TextRange } from './problem.ts';
import { replaceRange } from './text-edits.ts';
import { quoteText } from './yaml-tree.ts';

/** Wrapped lines as YAML joins them: a line end is a space, and a blank line is a line end. */
function foldLines(source: string): string {
  return source
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join('\n')
    .replace(/\n+/g, (ends) => (ends.length === 1 ? ' ' : ends.slice(1)));
}

/** The text inside quotes that wrap all of it. In `"Memo" or "note"` they do not. */
function insideQuotes(text: string, quotes: RegExp): string | undefined {
  if (text.length < 2 || !quotes.test(text.charAt(0)) || !quotes.test(text.slice(-1)))
    return undefined;
  const inside = text.slice(1, -1);
  const next = inside.search(quotes);
  const closesEarly =
    next > 0 && /^\S.[\s,.:;\p{Lo}，。、]/u.test(inside.slice(next - 1, next + 2));
  return closesEarly ? undefined : inside;
}

/** A word processor turns the quotes around a value into curly ones, which YAML takes as content. */
export function repairCurlyQuotes(key: string, source: string, range: TextRange): Finding | null {
  if (!/^[“”„‘’]|[“”‘’]$/.test(source)) return null;
  const text = foldLines(source);
  const inside = insideQuotes(text, /["“”„]/) ?? insideQuotes(text, /['‘’]/);
  if (inside === undefined) return null;
  const cause = message('curly-quotes', { key });
  return recovered(range, cause, message('fix.straight-quotes'), [
    replaceRange(range, quoteText(inside)),
  ]);
}

function whyUnreadable(key: string, text: string, wrapped: boolean): Message {
  if (wrapped) return message('needs-quotes.inner-quote', { key });
  if (/^["']/.test(text)) return message('needs-quotes.open-quote', { key });
  if (/^[-?:,[\]{}&*!|>%@`]/.test(text))
    return message('needs-quotes.first-character', { key, character: text.charAt(0) });
  if (/:(?:\s|$)/.test(text)) return message('needs-quotes.colon', { key });
  return message('needs-quotes.several-lines', { key });
}

/** Takes a value that YAML cannot read as the text that was typed. */
export function repairByQuoting(key: string, source: string, range: TextRange): Finding {
  const text = foldLines(source);
  const inside =
    insideQuotes(text, /"/)?.replaceAll('\\"', '"') ??
    insideQuotes(text, /'/)?.replaceAll("''", "'");
  const cause = whyUnreadable(key, text, inside !== undefined);
  return recovered(range, cause, message('fix.add-quotes'), [
    replaceRange(range, quoteText(inside ?? text)),
  ]);
}

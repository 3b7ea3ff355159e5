import { codeOf, message, type Message } from '../messages/message.ts';

/** An error stops a skill from loading; a warning means that it loads here but may fail elsewhere. */
export type Severity = 'error' | 'warning' | 'hint';

/** UTF-16 offsets into the decoded text, which has no byte-order mark. */
export interface TextRange {
  start: number;
  end: number;
}

export interface TextEdit extends TextRange {
  text: string;
}

export interface Fix {
  title: Message;
  edits: TextEdit[];
  /** A change to the file as a whole. */
  action?: 'rename-file' | 'save-as-utf8' | 'convert-line-ends';
  /** It guesses at what the author meant, so "fix all" leaves it for a person to choose. */
  guess?: boolean;
}

/** Something wrong in a skill's text, before it is tied to a file. */
export interface Finding {
  code: string;
  severity: Severity;
  message: Message;
  /** Counted from 1. */
  line?: number;
  range?: TextRange;
  fix?: Fix;
}

export interface Problem extends Finding {
  path: string;
}

/** Ends the message of everything that is recovered here but is not valid as written. */
export function mayBeDropped(cause: Message): Message {
  return message('may-be-dropped.loads', { cause });
}

/** Its code is that of its message. */
export function finding(severity: Severity, range: TextRange, said: Message, fix?: Fix): Finding {
  return {
    code: codeOf(said),
    severity,
    message: said,
    range: { start: range.start, end: range.end },
    ...(fix && { fix }),
  };
}

/** A warning about something that loads here, but is not valid as written. */
export function tolerated(range: TextRange, cause: Message, fix?: Fix): Finding {
  return { ...finding('warning', range, cause, fix), message: mayBeDropped(cause) };
}

/** A warning about text that was read as if `edits` had been made. */
export function recovered(
  range: TextRange,
  cause: Message,
  title: Message,
  edits: TextEdit[],
): Finding {
  return tolerated(range, cause, { title, edits });
}

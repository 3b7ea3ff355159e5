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
  title: string;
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
  message: string;
  /** Counted from 1. */
  line?: number;
  range?: TextRange;
  fix?: Fix;
}

export interface Problem extends Finding {
  path: string;
}

/** Ends the message of everything that is recovered here but is not valid as written. */
export const MAY_BE_DROPPED = 'It loads here, but other agents may drop this skill.';

export function finding(
  severity: Severity,
  code: string,
  range: TextRange,
  message: string,
  fix?: Fix,
): Finding {
  return {
    code,
    severity,
    message,
    range: { start: range.start, end: range.end },
    ...(fix && { fix }),
  };
}

/** A warning about text that was read as if `edits` had been made. */
export function recovered(
  code: string,
  range: TextRange,
  cause: string,
  title: string,
  edits: TextEdit[],
): Finding {
  return finding('warning', code, range, `${cause} ${MAY_BE_DROPPED}`, { title, edits });
}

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

import { appendFileSync, statSync } from 'node:fs';
import { errorCode, errorText } from '../../shared/errors.ts';
import { renameWhenFreeSync } from '../core/storage/index.ts';

/** Past this the file is set aside, so the log takes at most twice as much disk. */
const LOG_BYTES = 1024 * 1024;

export interface Log {
  file: string;
  /** For the app's own words only: nothing that a user, a skill or a server wrote. */
  note(text: string): void;
  failure(during: string, error: unknown): void;
}

/** An error's kind and where it arose. Its message is left out: that can quote a key or a file. */
function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  const stack = error.stack ?? '';
  const messageAt = stack.indexOf(error.message);
  const frames = messageAt < 0 ? '' : stack.slice(messageAt + error.message.length);
  const lines = [
    [error.name, errorCode(error)].join(' ').trim(),
    ...frames.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line)),
  ];
  return lines.join('\n');
}

export function createLog(file: string): Log {
  function note(text: string): void {
    try {
      const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (size > LOG_BYTES) renameWhenFreeSync(file, `${file}.old`);
      appendFileSync(file, `${new Date().toISOString()} ${text}\n`);
    } catch (error) {
      console.error(`The log could not be written. ${errorText(error)}`);
    }
  }
  return {
    file,
    note,
    failure(during, error) {
      const causes = error instanceof Error && error.cause ? [error, error.cause] : [error];
      note(`${during} failed: ${causes.map(describeFailure).join('\n  caused by ')}`);
    },
  };
}

import type { Message } from '../messages/message.ts';

// `Text` is a string for programs that use the library.

export type SandboxState<Text = Message> =
  | { sandboxed: true; network: boolean }
  /** The script runs with the user's own rights. `reason` is a whole sentence. */
  | { sandboxed: false; reason: Text };

export interface ScriptResult<Text = Message> {
  /** Null when it was ended, or never started. */
  exitCode: number | null;
  durationMs: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  /** What the user can do about it, as when the interpreter is not installed. */
  advice?: Text;
}

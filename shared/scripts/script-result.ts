// No imports: the library's published types reach this file.

export type SandboxState =
  | { sandboxed: true; network: boolean }
  /** The script runs with the user's own rights. `reason` is a whole sentence. */
  | { sandboxed: false; reason: string };

export interface ScriptResult {
  /** Null when it was ended, or never started. */
  exitCode: number | null;
  durationMs: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  /** What the user can do about it, as when the interpreter is not installed. */
  advice?: string;
}

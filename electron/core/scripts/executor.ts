import type { Message } from '../../../shared/messages/message.ts';
import type { SandboxState, ScriptResult } from '../../../shared/scripts/script-result.ts';

export interface ScriptRequest {
  skill: string;
  /** Goes whole to the shell. */
  command: string;
  /** The skill's real folder, and the folder within it to start in. Both are absolute. */
  root: string;
  workingDirectory: string;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
}

/** Runs a skill's command. A command that fails or times out is a result, not an error. */
export interface Executor<Text = Message> {
  run(request: ScriptRequest): Promise<ScriptResult<Text>>;
  /** How this skill's scripts would be confined. Leave it out if they never are. */
  sandbox?(skill: string): Promise<SandboxState<Text>>;
}

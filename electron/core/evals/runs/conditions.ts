import type { ModelChoice, RealModel } from '../../../../shared/models/model-choice.ts';
import type { Stack } from '../../../../shared/stack/stack.ts';
import type { AgentOptions } from '../../../../shared/turns/agent-options.ts';

/** What it takes to go on with a run. Unlike its plan, this is particular to one computer. */
export interface Conditions {
  models: ModelChoice[];
  judge: RealModel | null;
  rewriter: RealModel | null;
  options: AgentOptions;
  stacks: [Stack, ...Stack[]];
  /** For each setup, an index into `stacks`. Setups that are added later use the first. */
  stackOfSetup: number[];
  concurrency: number;
  /** False when the cases came from a file that was named for this run. */
  usesOwnCases: boolean;
  /** For each stack, an estimate of a request's fixed part: the system prompt and the tools. */
  promptTokens: number[];
}

export function stackOf({ stacks, stackOfSetup }: Conditions, setup: number): Stack {
  return stacks[stackOfSetup[setup] ?? 0] ?? stacks[0];
}

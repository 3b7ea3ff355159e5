import type { Failure } from '../errors.ts';
import type { ModelChoice } from '../models/model-choice.ts';
import type { SandboxState, ScriptResult } from '../scripts/script-result.ts';
import type { ListingFormat } from '../stack/listing.ts';
import type { ToolName } from './agent-options.ts';

export type { SandboxState, ScriptResult };

/** As the provider reports it; 0 where it reports nothing. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** Our own count of one request's tokens, by part. Label it as an estimate. */
export interface TokenEstimate {
  /** The user's instructions, the platform and the tools' definitions. */
  instructions: number;
  listing: number;
  /** The instructions of the skills loaded so far. */
  skills: number;
  conversation: number;
}

export type Action =
  | { kind: 'load'; skill: string; layer: string }
  | {
      kind: 'script';
      skill: string;
      command: string;
      workingDirectory: string;
      sandbox: SandboxState;
    }
  /** `path` is absolute. */
  | { kind: 'write'; path: string; bytes: number; replaces: boolean }
  | { kind: 'remove'; path: string };

export type ApprovalRequest = Action & { id: string };

/** `always` holds for the chat: for that skill's scripts, or for all writes or all removals. */
export type Decision = 'once' | 'always' | 'deny';

export interface LoadedFrom {
  name: string;
  layer: string;
  path: string;
}

/** What a tool did. */
export type Activity =
  | ({ type: 'skill-loaded'; hash: string; tokens: number } & LoadedFrom)
  /** `path` is within the skill, or within the workspace when `skill` is null. */
  | { type: 'file-read'; skill: string | null; path: string }
  /** `path` is within the workspace. `keptAt` is a copy of the user's file as it was before. */
  | { type: 'file-written'; path: string; bytes: number; keptAt?: string }
  | { type: 'file-removed'; path: string; simulated: boolean; keptAt?: string }
  | { type: 'script-started'; skill: string; command: string; sandbox: SandboxState }
  | { type: 'script-output'; stream: 'stdout' | 'stderr'; text: string }
  | ({ type: 'script-ended' } & ScriptResult)
  | { type: 'approval-requested'; request: ApprovalRequest }
  | { type: 'approval-decided'; request: ApprovalRequest; decision: Decision };

export type TurnEnd = 'done' | 'step-limit' | 'cancelled' | 'error';

export interface TurnFailure extends Failure {
  /** The same request may well work later. */
  retryable?: boolean;
  /** How long the provider asked us to wait. */
  retryAfterMs?: number;
}

export type EventBody =
  | {
      type: 'turn-started';
      message: string;
      files: string[];
      model: ModelChoice;
      format: ListingFormat;
    }
  /** The user's doing, not the model's choice. `text` is what the model got. */
  | ({ type: 'skill-attached'; hash: string; tokens: number; text: string } & LoadedFrom)
  /** Before the first step, and again whenever the offer changes within the turn. */
  | {
      type: 'skills-offered';
      skills: { name: string; layer: string }[];
      manualOnly: string[];
      tools: ToolName[];
    }
  | { type: 'step-started'; step: number; estimate: TokenEstimate }
  /** The exact body sent. Headers, which hold the key, are never recorded. Keyword sends none. */
  | { type: 'request'; step: number; url: string; body: string }
  | { type: 'text-delta' | 'reasoning-delta'; step: number; text: string }
  /**
   * Also after Stop or a failure, with what had arrived. `messages` are the provider's own, kept
   * unchanged because some providers need their reasoning sent back.
   */
  | {
      type: 'step-ended';
      step: number;
      text: string;
      reasoning: string;
      usage: Usage;
      messages: unknown[];
    }
  /** Calls run one at a time. `tool` and `input` are whatever the model made up. */
  | { type: 'tool-called'; callId: string; tool: string; input: unknown }
  | (Activity & { callId: string })
  /** `text` is what the model got. `failure` is a code, such as `denied` or `skill-not-found`. */
  | { type: 'tool-returned'; callId: string; text: string; failure?: string }
  /** Worth showing, though the turn goes on: a retry, a prompt cut short, what keyword matched. */
  | ({ type: 'notice'; level: 'info' | 'warning' } & Failure)
  /** `cost` is in dollars, and null unless the user gave the model a price. */
  | { type: 'turn-ended'; end: TurnEnd; error?: TurnFailure; usage: Usage; cost: number | null };

/** One entry of a chat's log, as plain JSON. `at` is in milliseconds since 1970. */
export type ChatEvent = EventBody & { at: number };

export type EventOf<Type extends ChatEvent['type']> = ChatEvent & { type: Type };

/** Only for showing progress: `step-ended` and `script-ended` repeat these in full. */
export function isDelta({ type }: ChatEvent): boolean {
  return type === 'text-delta' || type === 'reasoning-delta' || type === 'script-output';
}

export function totalUsage(usages: readonly Usage[]): Usage {
  return {
    inputTokens: usages.reduce((sum, usage) => sum + usage.inputTokens, 0),
    outputTokens: usages.reduce((sum, usage) => sum + usage.outputTokens, 0),
  };
}

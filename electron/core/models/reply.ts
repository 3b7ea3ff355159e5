import type { JSONSchema7, ModelMessage } from 'ai';
import type { Usage } from '../../../shared/turns/events.ts';
import type { ModelError } from './model-error.ts';

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: JSONSchema7;
}

/** One request to a model. The caller runs the tools and asks again. */
export interface Ask {
  instructions: string;
  messages: ModelMessage[];
  tools: readonly ToolDefinition[];
  signal?: AbortSignal | undefined;
  maxRetries?: number | undefined;
  onRequest?: (url: string, body: string) => void;
  onDelta?: (kind: 'text-delta' | 'reasoning-delta', text: string) => void;
  onRetry?: (failure: ModelError, waitMs: number) => void;
}

/** After a failure or an abort, it holds what had arrived, and no calls. */
export interface Reply {
  text: string;
  reasoning: string;
  calls: { tool: string; input: unknown }[];
  /** What to send back as this reply in later requests. */
  messages: ModelMessage[];
  usage: Usage;
  failure?: ModelError;
}

export function emptyReply(): Reply {
  return {
    text: '',
    reasoning: '',
    calls: [],
    messages: [],
    usage: { inputTokens: 0, outputTokens: 0 },
  };
}

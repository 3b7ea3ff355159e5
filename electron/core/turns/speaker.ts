import type { ToolName } from '../../../shared/turns/agent-options.ts';
import type { Reply, ToolDefinition } from '../models/index.ts';
import type { Offer } from './offer.ts';

export interface Step {
  /** Counted from 1. */
  number: number;
  prompt: string;
  offer: Offer;
  tools: (ToolDefinition & { name: ToolName })[];
  /** Of the whole request, and of the tools' definitions within it. */
  estimatedTokens: number;
  toolTokens: number;
}

/** What takes the assistant's side in one turn: a model, or keyword matching. */
export type Speaker = (step: Step) => Promise<Reply>;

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

/** Gives the reply at each step of our own tool loop. */
export type Speaker = (step: Step) => Promise<Reply>;

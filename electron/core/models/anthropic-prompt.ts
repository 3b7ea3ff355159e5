import { createHash, type Hash } from 'node:crypto';
import type { ModelMessage, SystemModelMessage } from 'ai';
import type { StandIn } from './long-prompt.ts';
import type { Ask } from './reply.ts';

export interface Prompt {
  instructions: string | SystemModelMessage;
  messages: ModelMessage[];
  /** Prepares a message of the reply for the chat's log. */
  keep: (message: ModelMessage) => ModelMessage;
}

const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** Null for a message that held nothing else. */
function withoutThinking(message: ModelMessage): ModelMessage | null {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  const content = message.content.filter(({ type }) => type !== 'reasoning');
  return content.length > 0 ? { ...message, content } : null;
}

const holdsThinking = ({ role, content }: ModelMessage): boolean =>
  role === 'assistant' &&
  typeof content !== 'string' &&
  content.some(({ type }) => type === 'reasoning');

/**
 * Claude signs its thinking over the system prompt, the tools and the earlier messages, and refuses
 * it once any of them has changed. It does let thinking be left out, oldest first. So each reply
 * keeps a digest of what came before it, and thinking goes back from the last mismatch on.
 * Anthropic's own `drop_block` option does the same, but only some models take it.
 */
export function anthropicPrompt({ tools, messages }: Ask, model: string, system: StandIn): Prompt {
  const definitions = tools.map(({ name, description, parameters }) => [
    name,
    description,
    parameters,
  ]);
  let before: Hash | undefined;
  let hashed = 0;
  /** Of all that precedes this message. Most requests hold no thinking, and need none. */
  function digestBefore(index: number): string {
    before ??= createHash('sha256').update(
      system.fillIn(JSON.stringify([model, system.text, definitions])),
    );
    while (hashed < index) before.update(JSON.stringify(messages[hashed++]?.content));
    return before.copy().digest('base64url');
  }
  let lastStale = -1;
  for (const [index, message] of messages.entries())
    if (
      holdsThinking(message) &&
      message.providerOptions?.skillstack?.before !== digestBefore(index)
    )
      lastStale = index;
  const sent = messages.flatMap((message, index) =>
    index > lastStale ? message : (withoutThinking(message) ?? []),
  );

  // The first mark covers the tools and the listing, which every trial of a test shares. The second
  // covers a chat that has gone on, and is likely to go on further.
  const last = sent.at(-1);
  return {
    instructions: { role: 'system', content: system.text, providerOptions: CACHE_MARK },
    messages:
      last && sent.length > 1 ? sent.with(-1, { ...last, providerOptions: CACHE_MARK }) : sent,
    keep: (message) =>
      holdsThinking(message)
        ? {
            ...message,
            providerOptions: {
              ...message.providerOptions,
              skillstack: { before: digestBefore(messages.length) },
            },
          }
        : message,
  };
}

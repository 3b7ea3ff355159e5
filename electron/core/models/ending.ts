import type { FinishReason } from 'ai';
import { failure } from '../../../shared/errors.ts';
import { serverName, withoutKeys, type Endpoint } from './endpoint.ts';
import { streamCut } from './explain-failure.ts';
import { ModelError } from './model-error.ts';

const CUT = /length|max.*token|token.*limit|context.window/i;
const WITHHELD = /filter|safety|refus|sensitive|moderat|guardrail|block|prohibited|recitation/i;

/**
 * Servers name an ordinary end in many ways, such as `eos_token`, `end_turn` or `COMPLETE`, but all
 * from a few words. They name failures more freely, so a name with any other word counts as one.
 */
const ORDINARY_WORDS = new Set(
  `stop stopped end ended finish finished complete completed completion done success ok normal
  natural eos eot eog eom endoftext of turn text message generation reason sequence seq token word
  string criteria matched tool tools function call calls use`.split(/\s+/),
);

function isOrdinary(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+/g);
  return words?.every((word) => ORDINARY_WORDS.has(word)) ?? false;
}

/** Why a reply that ended so is no answer. `name` is the server's word, and `kind` the AI SDK's reading of it. */
export function failedEnding(
  kind: FinishReason,
  name: string | undefined,
  endpoint: Endpoint,
): ModelError | undefined {
  const server = serverName(endpoint);
  if (kind === 'length' || CUT.test(name ?? '')) return new ModelError(failure('reply-cut'));
  if (kind === 'content-filter' || WITHHELD.test(name ?? ''))
    return new ModelError(failure('content-filtered', { server }));
  if (!name) return kind === 'stop' || kind === 'tool-calls' ? undefined : streamCut(endpoint);
  if (kind === 'interrupted') return streamCut(endpoint);
  if (kind !== 'error' && isOrdinary(name)) return undefined;
  const reason = withoutKeys(name, [endpoint.key]);
  return new ModelError(failure('server-error.ended', { server, reason }));
}

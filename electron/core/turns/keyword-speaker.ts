import { randomUUID } from 'node:crypto';
import { SkillstackError } from '../../../shared/errors.ts';
import { verbatim } from '../../../shared/messages/message.ts';
import type { SkillInfo } from '../../../shared/skill/skill.ts';
import type { LoadMethod } from '../../../shared/stack/listing.ts';
import { emptyReply, type Reply } from '../models/index.ts';
import type { Ranker } from './keyword-ranking.ts';
import type { Offer } from './offer.ts';
import type { Speaker } from './speaker.ts';
import type { TurnLog } from './turn-log.ts';

function callsToLoad({ name, path }: SkillInfo, method: LoadMethod): Reply['calls'] {
  const read = { tool: 'read_file', input: { path } };
  if (method === 'path') return [read];
  const input = { skill_name: name };
  return method === 'tool'
    ? [{ tool: 'skill__load_skill', input }]
    : [{ tool: 'request_load_skill_permission', input }, read];
}

export function createRankerCache(): (offer: Offer) => Promise<Ranker> {
  const rankers = new WeakMap<Offer, Promise<Ranker>>();
  return (offer) => {
    const ranker =
      rankers.get(offer) ??
      import('./keyword-ranking.ts').then(({ createRanker }) => createRanker(offer.listed));
    rankers.set(offer, ranker);
    return ranker;
  };
}

/** Loads the best match, or none, through the same tools as a model. It writes no answer. */
export function keywordSpeaker(
  message: string,
  method: LoadMethod,
  rankerFor: (offer: Offer) => Promise<Ranker>,
  log: TurnLog,
): Speaker {
  return async ({ number, offer, tools }) => {
    if (number > 1) return emptyReply();
    const [best] = (await rankerFor(offer))(message);
    const skill = offer.listed.find(({ name }) => name === best?.name);
    const found = best
      ? `"${best.name}" fits best, by the words: ${best.terms.join(', ')}.`
      : 'no skill shares enough words with the message.';
    log.emit({
      type: 'notice',
      level: 'info',
      code: 'keyword',
      message: verbatim(`Keyword matching, not a model: ${found}`),
    });
    if (
      !skill ||
      log.events.some((event) => event.type === 'skill-attached' && event.name === skill.name)
    )
      return emptyReply();

    const calls = callsToLoad(skill, method);
    const missing = calls.find(({ tool }) => !tools.some(({ name }) => name === tool));
    if (missing) {
      throw new SkillstackError(
        'tool-off',
        `No skill can be loaded, because ${missing.tool} is switched off.`,
        {
          nextStep: 'Switch it on in Settings, under Agent.',
        },
      );
    }
    const content = calls.map(({ tool, input }) => ({
      type: 'tool-call' as const,
      toolCallId: randomUUID(),
      toolName: tool,
      input,
    }));
    return { ...emptyReply(), calls, messages: [{ role: 'assistant', content }] };
  };
}

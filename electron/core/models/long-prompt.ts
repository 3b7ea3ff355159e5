import { randomUUID } from 'node:crypto';
import { createPacer } from '../storage/index.ts';

/** Writing a request with a longer prompt holds the thread long enough to be felt. */
export const LONG_PROMPT = 200_000;

export interface StandIn {
  /** To give to the SDK as the system prompt. */
  text: string;
  /** Turns JSON that was written with `text` into what it would be with the real prompt. */
  fillIn: (json: string, clean?: (part: string) => string) => string;
  /** The same, to send. A Blob shares the prompt's bytes, where a text is copied several times. */
  toBody: (json: string) => string | Blob;
}

export const noStandIn = (prompt: string): StandIn => ({
  text: prompt,
  fillIn: (json, clean) => clean?.(json) ?? json,
  toBody: (json) => json,
});

async function newStandIn(prompt: string): Promise<StandIn> {
  const pace = createPacer();
  const lines: string[] = [];
  for (const line of prompt.split('\n')) {
    const pause = pace();
    if (pause) await pause;
    lines.push(JSON.stringify(line).slice(1, -1));
  }
  const [text, escaped] = [randomUUID(), lines.join('\\n')];
  const bytes = new Blob([escaped]);
  return {
    text,
    fillIn: (json, clean = (part) => part) => clean(json).replace(text, () => clean(escaped)),
    toBody: (json) =>
      new Blob(json.split(text).flatMap((part, index) => (index > 0 ? [bytes, part] : [part]))),
  };
}

/**
 * The SDK writes each request as JSON in one go, and a large library's listing is nearly all of
 * that work. So a long prompt is written here, with pauses, and once for all requests in a row that share it.
 */
export function createStandIns(): (prompt: string) => Promise<StandIn> {
  let latest: { prompt: string; standIn: Promise<StandIn> } | undefined;
  return async (prompt) => {
    if (prompt.length <= LONG_PROMPT) return noStandIn(prompt);
    if (latest?.prompt !== prompt) latest = { prompt, standIn: newStandIn(prompt) };
    return latest.standIn;
  };
}

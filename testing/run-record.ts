import type { PlannedCase, RunPlan, RunRecord, Setup, Trial } from '../shared/evals/run-record.ts';
import { verbatim } from '../shared/messages/message.ts';

export const triggerCase = (query: string, shouldTrigger = true, skill = 'memo'): PlannedCase => ({
  kind: 'trigger',
  skill,
  query,
  shouldTrigger,
  modelWritten: false,
});

export const setupNamed = (name: string, role: Setup['role'] = 'stack'): Setup => ({
  name: verbatim(name),
  role,
  skills: [],
  listingHash: 'listing',
  promptHash: 'prompt',
});

/** What a trial loaded: `y` the skill, `o` another, `n` none, and `e` is an error. */
function trialOf(letter: string): Omit<Trial, 'case' | 'model' | 'setup' | 'repeat'> {
  const loaded = { y: ['memo'], o: ['other'] }[letter] ?? [];
  return {
    loaded,
    error: letter === 'e' ? verbatim('The server failed.') : null,
    checks: [],
    scriptRefused: false,
    tokens: 10,
    durationMs: 5,
  };
}

/** A finished run. Each case has one word for each setup, with a letter for each trial. */
export function runRecord(
  rows: [PlannedCase, ...words: string[]][],
  plan: Partial<RunPlan> = {},
): RunRecord {
  const [, ...firstWords] = rows[0]!;
  return {
    version: 1,
    id: 'run',
    startedAt: '2027-03-05T10:00:00.000Z',
    plan: {
      cases: rows.map(([planned]) => planned),
      models: ['openai:test'],
      setups: firstWords.map((_, index) => setupNamed(`Stack ${index + 1}`)),
      repeats: firstWords[0]!.length,
      judge: null,
      allowScripts: false,
      shard: null,
      improvement: null,
      notes: [],
      ...plan,
    },
    trials: rows.flatMap(([, ...words], index) =>
      words.flatMap((word, setup) =>
        word
          .split('')
          .map((letter, repeat) => ({ case: index, model: 0, setup, repeat, ...trialOf(letter) })),
      ),
    ),
  };
}

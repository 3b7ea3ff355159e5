import { failure, type Failure } from '../../../../shared/errors.ts';
import type { PlannedCase } from '../../../../shared/evals/run-record.ts';
import type { TurnResult } from '../../turns/index.ts';

/** No server's context is this small, so a lower count is careless reporting and not a cut. */
const SMALLEST_CUT_TOKENS = 1000;

/** Why a turn says nothing about the skill, or undefined when it can be scored. */
export function trialFault(
  planned: PlannedCase,
  { error, events, loaded }: TurnResult,
): Failure | undefined {
  if (error) return error;
  const notice = (code: string): Failure | undefined =>
    events.filter((event) => event.type === 'notice').find((event) => event.code === code);
  const isCountReal = events.some(
    (event) => event.type === 'step-ended' && event.usage.inputTokens >= SMALLEST_CUT_TOKENS,
  );
  const cut = isCountReal ? notice('prompt-cut') : undefined;
  if (cut || planned.kind === 'task') return cut;

  const skill = loaded.find(({ name }) => name === planned.skill);
  if (!skill) return notice('call-as-text');
  if (!skill.attached) return undefined;
  return failure('skill-attached', { name: skill.name });
}

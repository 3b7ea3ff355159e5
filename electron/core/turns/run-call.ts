import { randomUUID } from 'node:crypto';
import { SkillstackError } from '../../../shared/errors.ts';
import type { Action, Activity } from '../../../shared/turns/events.ts';
import { withoutKeys, type Reply } from '../models/index.ts';
import { allowsCommand } from './allowed-tools.ts';
import { permit } from './permissions.ts';
import type { StepPlan } from './step-planner.ts';
import { failedResult, toolError, type Tool } from './tools/tool.ts';
import type { TurnLog } from './turn-log.ts';
import type { Approver } from './turn.ts';

export interface CallSetting {
  log: TurnLog;
  tools: readonly Tool[];
  approver: Approver;
  askBeforeLoad: boolean;
  askBeforeWrite: boolean;
  /** A file in the workspace may hold one. */
  modelKeys: () => string[];
}

/** A tool that is switched off reads the same as one that the model made up. */
function noSuchTool(name: string, { tools, offer }: StepPlan): SkillstackError {
  const isSkill = offer.listed.some((skill) => skill.name === name);
  const available =
    tools.length > 0
      ? `The tools are: ${tools.map((tool) => tool.name).join(', ')}.`
      : 'There are no tools.';
  return toolError(
    'unknown-tool',
    `There is no tool named ${JSON.stringify(name)}.`,
    isSkill ? `That is a skill, to be loaded with a tool. ${available}` : available,
  );
}

/** Runs one call of the model's, whatever it is, and logs a result for it. */
export async function runCall(
  { tool: name, input }: Reply['calls'][number],
  plan: StepPlan,
  setting: CallSetting,
): Promise<void> {
  const { log } = setting;
  const callId = randomUUID();
  const report = (activity: Activity): void => log.emit({ ...activity, callId });

  async function check(action: Action): Promise<void> {
    if (action.kind === 'script' && plan.allowed && !allowsCommand(plan.allowed, action.command)) {
      throw toolError(
        'not-allowed',
        `The loaded skills' allowed-tools do not cover this command. They are: ${plan.allowed.join(', ')}.`,
      );
    }
    await permit(action, { ...setting, log: log.chat, signal: log.signal }, report);
  }

  log.emit({ type: 'tool-called', callId, tool: name, input });
  const tool = plan.tools.some((offered) => offered.name === name)
    ? setting.tools.find((known) => known.name === name)
    : undefined;
  const result = tool
    ? await tool.run(input, { signal: log.signal, report, permit: check })
    : failedResult(noSuchTool(name, plan));
  const wasStopped = log.signal.aborted && result.failure !== undefined;
  log.emit({
    type: 'tool-returned',
    callId,
    ...(wasStopped
      ? { text: 'Error: The user stopped this call.', failure: 'cancelled' }
      : { ...result, text: withoutKeys(result.text, setting.modelKeys()) }),
  });
}

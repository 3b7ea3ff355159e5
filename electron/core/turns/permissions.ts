import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { SkillstackError } from '../../../shared/errors.ts';
import type { Action, Activity, ChatEvent, Decision } from '../../../shared/turns/events.ts';
import { toolError } from './tools/tool.ts';
import type { Approver } from './turn.ts';

interface Rules {
  approver: Approver;
  askBeforeLoad: boolean;
  askBeforeWrite: boolean;
  /** The whole chat so far. It is the only memory of what was allowed. */
  log: readonly ChatEvent[];
  signal: AbortSignal;
}

/** What one answer covers. An "always" given to a sandboxed script does not cover one outside it. */
function scopeOf(action: Action): string {
  if (action.kind === 'script') return `script ${action.sandbox.sandboxed} ${action.skill}`;
  return action.kind === 'load' ? `load ${action.skill}` : action.kind;
}

/** A load stays allowed for the chat, and stays refused for the rest of the turn. */
function standingAnswer(log: readonly ChatEvent[], action: Action): Decision | undefined {
  const scope = scopeOf(action);
  let answer: Decision | undefined;
  for (const event of log) {
    if (event.type === 'turn-started' && answer === 'deny') answer = undefined;
    else if (event.type === 'skill-attached' && scope === `load ${event.name}`) answer = 'always';
    else if (event.type === 'approval-decided' && scopeOf(event.request) === scope) {
      if (action.kind === 'load' || event.decision === 'always') answer = event.decision;
    }
  }
  return answer;
}

function refusal(action: Action): SkillstackError {
  const what = {
    load: 'loading this skill, so its instructions, files and scripts are not available',
    script: 'running this command',
    write: 'writing this file',
    remove: 'removing this file',
  }[action.kind];
  return toolError('denied', `Permission was denied for ${what}.`, 'Go on without it, and say so.');
}

/** Returns when the action may go ahead, and throws when it may not. */
export async function permit(
  action: Action,
  rules: Rules,
  report: (activity: Activity) => void,
): Promise<void> {
  const { approver, log, signal } = rules;
  const asks =
    action.kind === 'script' ||
    (action.kind === 'load' ? rules.askBeforeLoad : rules.askBeforeWrite);
  if (!asks) return;

  let decision = standingAnswer(log, action);
  if (decision === undefined) {
    signal.throwIfAborted();
    const request = { ...action, id: randomUUID() };
    const answered = new AbortController();
    const stopped = once(signal, 'abort', { signal: answered.signal }).then(
      () => 'deny' as const,
      () => 'deny' as const,
    );
    report({ type: 'approval-requested', request });
    decision = await Promise.race([approver(request, signal), stopped]).finally(() =>
      answered.abort(),
    );
    signal.throwIfAborted();
    report({ type: 'approval-decided', request, decision });
  }
  if (decision === 'deny') throw refusal(action);
}

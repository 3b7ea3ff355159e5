import { formatBytes } from '../limits.ts';
import type { Action, ScriptResult } from './events.ts';
import { lastEvent, type CallItem } from './turn-view.ts';

interface CallDescription {
  kind: 'load' | 'read' | 'script' | 'write' | 'remove' | 'other';
  /** Reads as `verb subject (detail)`. */
  verb: string;
  subject: string;
  detail?: string | undefined;
  failed?: boolean;
}

export function actionSubject(action: Action): string {
  if (action.kind === 'load') return action.skill;
  return action.kind === 'script' ? action.command : action.path;
}

function scriptOutcome({ exitCode, timedOut }: ScriptResult): string | undefined {
  if (timedOut) return 'ran out of time';
  if (exitCode === null) return 'did not finish';
  return exitCode === 0 ? undefined : `failed with exit code ${exitCode}`;
}

function describeActivity({ events }: CallItem): CallDescription | undefined {
  const script = lastEvent(events, 'script-started');
  if (script) {
    const ended = lastEvent(events, 'script-ended');
    const outcome = ended
      ? scriptOutcome(ended)
      : lastEvent(events, 'tool-returned') && 'did not finish';
    const detail = [outcome, !script.sandbox.sandboxed && 'no sandbox'].filter(Boolean).join(', ');
    return {
      kind: 'script',
      verb: ended ? 'Ran' : 'Started',
      subject: script.command,
      detail,
      failed: outcome !== undefined,
    };
  }
  const loaded = lastEvent(events, 'skill-loaded');
  if (loaded) return { kind: 'load', verb: 'Loaded', subject: loaded.name };
  const read = lastEvent(events, 'file-read');
  if (read)
    return {
      kind: 'read',
      verb: 'Read',
      subject: read.path,
      detail: `in ${read.skill ?? 'the workspace'}`,
    };
  const written = lastEvent(events, 'file-written');
  if (written)
    return {
      kind: 'write',
      verb: 'Wrote',
      subject: written.path,
      detail: formatBytes(written.bytes),
    };
  const removed = lastEvent(events, 'file-removed');
  if (!removed) return undefined;
  return removed.simulated
    ? {
        kind: 'remove',
        verb: 'Simulated removing',
        subject: removed.path,
        detail: 'the file is still there',
      }
    : { kind: 'remove', verb: 'Removed', subject: removed.path };
}

/** A tool call in plain words, for the transcript, the timeline and the export. */
export function describeCall(call: CallItem): CallDescription {
  const activity = describeActivity(call);
  if (activity) return activity;

  const { tool, input } = call.called;
  const returned = lastEvent(call.events, 'tool-returned');
  const asked = lastEvent(call.events, 'approval-requested')?.request;
  if (asked && (!returned || returned.failure === 'denied' || returned.failure === 'cancelled')) {
    const doing = { load: 'loading', script: 'running', write: 'writing', remove: 'removing' }[
      asked.kind
    ];
    const verb = returned?.failure === 'denied' ? `You denied ${doing}` : `Asked before ${doing}`;
    return { kind: asked.kind, verb, subject: actionSubject(asked) };
  }
  if (returned?.failure) {
    return {
      kind: 'other',
      verb: 'Could not use',
      subject: tool,
      detail: returned.text.replace(/^Error: /, '').slice(0, 200),
      failed: true,
    };
  }
  if (returned && tool === 'request_load_skill_permission') {
    return {
      kind: 'other',
      verb: 'Got permission to load',
      subject: String(Reflect.get(Object(input), 'skill_name')),
    };
  }
  return { kind: 'other', verb: returned ? 'Used' : 'Called', subject: tool };
}

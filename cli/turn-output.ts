import { styleText } from 'node:util';
import type { StackView } from '../electron/core/library/index.ts';
import { failureMessage } from '../shared/errors.ts';
import { say } from '../shared/messages/say.ts';
import type { ChatEvent } from '../shared/turns/events.ts';
import { oneLine, plain, problemLine } from './output.ts';

type Note = [colour: 'dim' | 'green' | 'yellow' | 'red', text: string];

function printNote([colour, text]: Note): void {
  process.stderr.write(`${styleText(colour, oneLine(text), { stream: process.stderr })}\n`);
}

/** A skill that is missing from the prompt must not go missing in silence. */
export function warnOfUnloaded({ layers }: StackView): void {
  for (const problem of layers.flatMap(({ problems }) => problems)) {
    if (problem.severity === 'error') process.stderr.write(`${problemLine(problem)}\n`);
  }
  const broken = layers
    .flatMap(({ copies }) => copies)
    .filter(({ fields }) => fields === null).length;
  if (broken > 0)
    printNote(['yellow', `Broken skills left out: ${broken}. "skillstack validate" says why.`]);
}

function noteFor(event: ChatEvent): Note | null {
  switch (event.type) {
    case 'skill-loaded':
    case 'skill-attached':
      return [
        'green',
        `${event.type === 'skill-loaded' ? 'Loaded' : 'Attached'} ${event.name}, from ${event.layer}`,
      ];
    case 'file-read':
      return ['dim', `Read ${event.path}${event.skill === null ? '' : `, of ${event.skill}`}`];
    case 'file-written':
      return [
        'dim',
        `Wrote ${event.path}${event.keptAt ? `; the old one is kept at ${event.keptAt}` : ''}`,
      ];
    case 'file-removed':
      return [
        'dim',
        event.simulated
          ? `Simulated removing ${event.path}`
          : `Removed ${event.path}${event.keptAt ? `; a copy is kept at ${event.keptAt}` : ''}`,
      ];
    case 'script-started':
      return [
        'dim',
        `Running ${event.command} (${event.sandbox.sandboxed ? 'in the sandbox' : 'with your own rights'})`,
      ];
    case 'script-ended': {
      const outcome = event.timedOut
        ? 'Timed out'
        : event.exitCode === null
          ? 'Stopped'
          : `Exit code ${event.exitCode}`;
      return [
        event.exitCode === 0 ? 'dim' : 'yellow',
        `${outcome} after ${event.durationMs} ms. ${event.advice ? say(event.advice) : ''}`,
      ];
    }
    case 'tool-returned':
      if (event.failure === 'denied')
        return ['yellow', 'Denied. With --approve all, everything goes ahead unasked.'];
      return event.failure && event.failure !== 'cancelled' ? ['yellow', event.text] : null;
    case 'notice':
      return [event.level === 'info' ? 'dim' : 'yellow', say(failureMessage(event))];
    case 'turn-ended':
      if (event.error) return ['red', `error: ${say(failureMessage(event.error))}`];
      if (event.end === 'done') return null;
      return [
        'yellow',
        event.end === 'cancelled'
          ? 'Stopped.'
          : 'The turn reached its limit of steps before the model was done.',
      ];
    default:
      return null;
  }
}

/** The reply goes to stdout as it comes, and what the agent does goes to stderr. */
export function createTurnPrinter(): (event: ChatEvent) => void {
  let isMidLine = false;
  return (event) => {
    if (event.type === 'text-delta') {
      process.stdout.write(plain(event.text));
      isMidLine = !event.text.endsWith('\n');
      return;
    }
    const note = noteFor(event);
    if (isMidLine && (note || event.type === 'step-ended')) {
      process.stdout.write('\n');
      isMidLine = false;
    }
    if (note) printNote(note);
  };
}

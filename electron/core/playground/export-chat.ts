import { fenced } from '../../../shared/code-fence.ts';
import { say } from '../../../shared/messages/say.ts';
import { formatModel, modelLabel } from '../../../shared/models/model-choice.ts';
import type { Chat, Turn } from '../../../shared/playground/chat.ts';
import { describeCall } from '../../../shared/turns/describe-call.ts';
import type { ChatEvent } from '../../../shared/turns/events.ts';
import { lastEvent, turnItems, type TurnItem } from '../../../shared/turns/turn-view.ts';

const quoted = (text: string): string => fenced(text.trimEnd(), 'text');

const inline = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#]/g, '\\$&');

function itemMarkdown(item: TurnItem): string[] {
  if (item.kind === 'notice') return [inline(say(item.event.message))];
  if (item.kind === 'attached')
    return [`- You attached ${inline(`${item.event.name} (${item.event.layer})`)}`];
  if (item.kind !== 'call') return item.kind === 'text' ? [quoted(item.text)] : [];
  const {
    verb,
    subject,
    detail = lastEvent(item.events, 'skill-loaded')?.layer,
  } = describeCall(item);
  const script = lastEvent(item.events, 'script-ended');
  const output = script ? script.stdout + script.stderr : '';
  return [
    `- ${inline(`${verb} ${subject}${detail ? ` (${detail})` : ''}`)}`,
    ...(output ? [quoted(output)] : []),
  ];
}

function turnMarkdown({ events, library }: Turn, isFirstAnswer: boolean): string[] {
  const started = lastEvent(events, 'turn-started');
  if (!started) return [];
  const ended = lastEvent(events, 'turn-ended');
  return [
    ...(isFirstAnswer
      ? [
          '## You',
          quoted(started.message),
          ...started.files.map((file) => `- Attached ${inline(file)}`),
        ]
      : []),
    `### ${inline(`${modelLabel(started.model)}, ${library}, ${started.format} format`)}`,
    ...turnItems(events).flatMap(itemMarkdown),
    ...(ended?.end === 'done'
      ? []
      : [
          `Did not finish: ${inline(ended?.error ? say(ended.error.message) : (ended?.end ?? 'interrupted'))}`,
        ]),
  ];
}

export function chatMarkdown({ title, turns }: Pick<Chat, 'title' | 'turns'>): string {
  const blocks = turns.flatMap((turn, index) =>
    turnMarkdown(turn, turn.position !== turns[index - 1]?.position),
  );
  return `${[`# ${inline(title)}`, ...blocks].join('\n\n')}\n`;
}

/** An address can hold a password or a key, so none is exported. */
function withoutAddress(event: ChatEvent): object {
  if (event.type === 'turn-started') return { ...event, model: formatModel(event.model) };
  return event.type === 'request' ? { ...event, url: undefined } : event;
}

export function chatJson({ title, turns }: Pick<Chat, 'title' | 'turns'>): string {
  const exported = turns.map(({ position, column, library, events }) => ({
    position,
    column,
    library,
    events: events.map(withoutAddress),
  }));
  return `${JSON.stringify({ version: 1, title, turns: exported }, null, 2)}\n`;
}

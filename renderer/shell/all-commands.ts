import { notifyError } from '../ui/notices.tsx';
import type { Command } from './command.ts';

const MODULES = import.meta.glob<Command[]>('../*/commands.{ts,tsx}', {
  eager: true,
  import: 'commands',
});

/** The open screen's commands, then each folder's standing ones. */
export function allCommands(ofScreen: ReadonlySet<() => Command[]>): Command[] {
  const commands = [
    ...[...ofScreen].flatMap((source) => source()),
    ...Object.values(MODULES).flat(),
  ];
  return commands.filter(
    ({ id }, index) => commands.findIndex((other) => other.id === id) === index,
  );
}

export function runCommand({ run }: Command): void {
  Promise.resolve().then(run).catch(notifyError);
}

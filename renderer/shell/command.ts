import { createContext, use, useEffect, useEffectEvent } from 'react';

/** An action in the command palette. The desktop's menus run these too, by id. */
export interface Command {
  id: string;
  label: string;
  /** The heading that it stands under, usually its screen's name. */
  group: string;
  keywords?: string;
  /** It removes, overwrites or approves something, so the palette never makes it the default. */
  destructive?: boolean | undefined;
  /** What it throws or rejects with is shown as a notice. */
  run: () => unknown;
}

/** What the screen that is open offers right now. The palette reads it when it opens. */
export const ScreenCommands = createContext<Set<() => Command[]> | null>(null);

/** Offers commands while a component is shown. Those that always apply go in a `commands.ts`. */
export function useCommands(commands: (Command | false | null | undefined)[]): void {
  const offered = use(ScreenCommands);
  const current = useEffectEvent(() => commands.flatMap((command) => command || []));
  useEffect(() => {
    const source = (): Command[] => current();
    offered?.add(source);
    return () => void offered?.delete(source);
  }, [offered]);
}

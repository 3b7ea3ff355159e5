import type { Turn } from '../../shared/playground/chat.ts';
import { useCommands } from '../shell/command.ts';
import { openRequestDialog } from './request-dialog.tsx';
import { resend } from './resend.ts';
import { openWhyNotDialog } from './why-not-dialog.tsx';

/** Offers what can be done with the turn that the inspector shows. */
export function useTurnCommands(turn: Turn | undefined, fill: (text: string) => void): void {
  const group = 'This turn';
  useCommands(
    turn && !turn.running
      ? [
          {
            id: 'why-not',
            group,
            label: 'Why not this one?',
            keywords: 'skill not loaded',
            run: () => openWhyNotDialog({ turn, fill }),
          },
          {
            id: 'exact-request',
            group,
            label: 'Show the exact request',
            run: () => openRequestDialog(turn.id),
          },
          {
            id: 'retry-turn',
            group,
            label: 'Retry in every column',
            destructive: true,
            run: () => resend({ turn: turn.id }),
          },
        ]
      : [],
  );
}

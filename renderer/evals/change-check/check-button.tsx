import { Button } from '@mantine/core';
import { ListChecks } from 'lucide-react';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import type { CheckRequestInput } from '../../../shared/evals/change-check/request.ts';
import { useCommands } from '../../shell/command.ts';
import { notifyError } from '../../ui/notices.tsx';
import { t } from '../../ui/words.ts';

const CheckDialog = lazy(async () => ({
  default: (await import('./check-dialog.tsx')).CheckDialog,
}));
const SkillCheckDialog = lazy(async () => ({
  default: (await import('./skill-check-dialog.tsx')).SkillCheckDialog,
}));

interface OpenerProps {
  disabled?: boolean;
  prepare?: () => Promise<unknown>;
  dialog: (onClose: () => void) => ReactNode;
}

function Opener({ disabled, prepare, dialog }: OpenerProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => void Promise.resolve(prepare?.()).then(() => setOpen(true), notifyError);
  useCommands([
    !disabled && {
      id: 'check-change',
      group: t('evals.title'),
      label: t('evals.check.command'),
      run: open,
    },
  ]);
  return (
    <>
      <Button
        variant="default"
        leftSection={<ListChecks size={14} />}
        disabled={disabled}
        onClick={open}
      >
        {t('evals.check')}
      </Button>
      <Suspense>{isOpen && dialog(() => setOpen(false))}</Suspense>
    </>
  );
}

/** For a change that has not been applied yet. Null while something is still to be chosen. */
export function CheckButton({
  sides,
}: {
  sides: Pick<CheckRequestInput, 'before' | 'after'> | null;
}): ReactElement {
  return (
    <Opener
      disabled={!sides}
      dialog={(onClose) => <CheckDialog sides={sides} onClose={onClose} />}
    />
  );
}

interface SkillCheckButtonProps {
  path: string;
  /** Hands the unsaved text to the core. */
  flush: () => Promise<unknown>;
  /** Given when there is unsaved text. */
  onDiscard: (() => void) | undefined;
}

export function SkillCheckButton({ flush, ...skill }: SkillCheckButtonProps): ReactElement {
  return (
    <Opener
      prepare={flush}
      dialog={(onClose) => <SkillCheckDialog {...skill} onClose={onClose} />}
    />
  );
}

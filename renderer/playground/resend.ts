import { modals } from '@mantine/modals';
import { count } from '../../shared/count.ts';
import { api, type Inputs } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';

export function laterMessages(number: number): string {
  return count(number, 'later message');
}

function confirmRemoval(number: number): Promise<boolean> {
  return new Promise((resolve) => {
    modals.openConfirmModal({
      title: `Remove ${laterMessages(number)}?`,
      children:
        'Sending this message again replaces its answer and all that follows it, in every column. Files that were written stay.',
      labels: { confirm: 'Remove and send again', cancel: 'Cancel' },
      confirmProps: { color: 'red.9' },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    });
  });
}

/**
 * Retries or edits a turn, and asks first if more later messages would go than `mayRemove`.
 * Resolves to whether it was sent; a failure is shown as a notice.
 */
export async function resend(input: Inputs['chats']['sendAgain']): Promise<boolean> {
  try {
    const { undo, wouldRemove } = await api.chats.sendAgain(input);
    if (wouldRemove)
      return (
        (await confirmRemoval(wouldRemove)) && (await resend({ ...input, mayRemove: wouldRemove }))
      );
    const replaced = input.mayRemove ? ` and ${laterMessages(input.mayRemove)}` : '';
    if (undo !== null)
      offerUndo(`Sent again, in place of the earlier answer${replaced}.`, { undo });
    return true;
  } catch (error) {
    notifyError(error);
    return false;
  }
}

import { api, type Inputs } from '../client/api.ts';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';

/** Retries or edits a turn. Resolves to whether that worked; a failure is shown as a notice. */
export async function resend(input: Inputs['chats']['resend']): Promise<boolean> {
  try {
    const { undo } = await api.chats.sendAgain(input);
    if (undo !== null) offerUndo('Sent again, in place of the earlier answer.', { undo });
    return true;
  } catch (error) {
    notifyError(error);
    return false;
  }
}

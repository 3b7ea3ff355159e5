import { api, type Inputs } from '../client/api.ts';
import { notifyError, notifyUndo } from '../ui/notices.tsx';

/** Retries or edits a turn. Resolves to whether that worked; a failure is shown as a notice. */
export async function resend(input: Inputs['chats']['resend']): Promise<boolean> {
  try {
    const handle = await api.chats.resend(input);
    notifyUndo('Sent again, in place of the earlier answer.', () =>
      api.chats.undoResend({ handle }),
    );
    return true;
  } catch (error) {
    notifyError(error);
    return false;
  }
}

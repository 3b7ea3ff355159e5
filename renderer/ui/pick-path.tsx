import { modals } from '@mantine/modals';
import { api } from '../client/api.ts';
import { PathBrowser } from './path-browser.tsx';

/** Asks for a folder or a file on this computer. Gives its absolute path, or null on Cancel. */
export async function pickPath(
  title: string,
  kind: 'folder' | 'file' = 'folder',
): Promise<string | null> {
  const { hasSystemPicker, homeFolder } = await api.app.info();
  if (hasSystemPicker) return api.app.pickPath({ title, kind });

  const chosen = await new Promise<string | null>((resolve) => {
    const modalId = crypto.randomUUID();
    function onDone(path: string | null): void {
      resolve(path);
      modals.close(modalId);
    }
    // Above a dialog that it may be opened from.
    modals.open({
      modalId,
      title,
      size: 'lg',
      zIndex: 250,
      withCloseButton: false,
      onClose: () => resolve(null),
      children: <PathBrowser kind={kind} start={homeFolder} onDone={onDone} />,
    });
  });
  return chosen && api.app.resolvePath({ path: chosen });
}

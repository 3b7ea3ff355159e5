import { useWindowEvent } from '@mantine/hooks';
import { userError } from '../../shared/errors.ts';
import { notifyError } from '../ui/notices.tsx';

/** Takes the files that are dropped anywhere on the window. Dragged text is left to the browser. */
export function useDroppedFiles(onDrop: (files: File[]) => void): void {
  useWindowEvent('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  useWindowEvent('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const files: File[] = [];
    for (const item of event.dataTransfer.items) {
      const file = item.getAsFile();
      if (!file) continue;
      // A folder arrives as a file that cannot be read.
      if (item.webkitGetAsEntry()?.isDirectory)
        notifyError(userError('not-a-file.attaching', { name: file.name }));
      else files.push(file);
    }
    onDrop(files);
  });
}

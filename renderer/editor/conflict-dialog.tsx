import { Button, Modal, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { DiffView } from '../monaco/diff-view.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { DialogButtons } from './dialog-buttons.tsx';
import classes from './editor.module.css';
import type { Draft } from './use-drafts.ts';
import { hashOfContent, useFileContent } from './use-file-content.ts';

interface ConflictDialogProps {
  path: string;
  draft: Draft;
  /** Gets the draft based on the version that was shown, so a later change is caught again. */
  onKeepMine: (draft: Draft) => void;
  onUseDisk: () => void;
  onClose: () => void;
}

export function ConflictDialog({
  path,
  draft,
  onKeepMine,
  onUseDisk,
  onClose,
}: ConflictDialogProps): ReactElement {
  const { file, text } = draft;
  const query = useFileContent(path, file);
  return (
    <Modal opened onClose={onClose} title={`${file} changed on disk`} size={1000}>
      <Loaded query={query}>
        {(disk) => (
          <>
            <Text mb="sm">
              {disk.kind === 'missing'
                ? 'It was deleted or moved while you were editing it. Keeping yours creates it again.'
                : 'Something else changed it while you were editing. Nothing has been overwritten. If you keep yours, the other goes into the history.'}
            </Text>
            <SimpleGrid cols={2} mb={4}>
              <Text fw={600}>On disk now</Text>
              <Text fw={600}>Yours</Text>
            </SimpleGrid>
            <div className={classes.framed}>
              <DiffView
                before={disk.kind === 'text' ? disk.text : ''}
                after={text}
                fileName={file}
                beforeLabel="On disk now"
                afterLabel="Yours"
                height="50vh"
              />
            </div>
            <DialogButtons onCancel={onClose}>
              <Button variant="default" onClick={onUseDisk}>
                Use the version on disk
              </Button>
              <Button onClick={() => onKeepMine({ ...draft, baseHash: hashOfContent(disk) })}>
                Keep mine and save
              </Button>
            </DialogButtons>
          </>
        )}
      </Loaded>
    </Modal>
  );
}

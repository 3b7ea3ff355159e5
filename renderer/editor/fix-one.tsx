import { Button, Checkbox, Group, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loading } from '../ui/loaded.tsx';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { say, t } from '../ui/words.ts';
import { DialogButtons } from './dialog-buttons.tsx';
import { FixesView } from './fixes-view.tsx';
import { useApplyFixes } from './use-apply-fixes.ts';

interface FixOneProps {
  path: string;
  onClose: () => void;
  /** Given by the editor, which must follow a renamed file. */
  onFixed?: ((path: string) => void) | undefined;
}

/** One skill's mechanical fixes, and the guesses that the user may add to them. */
export function FixOne({ path, onClose, onFixed }: FixOneProps): ReactElement {
  const [guesses, setGuesses] = useState<string[]>([]);
  const query = useQuery(
    orpc.editor.previewFixes.queryOptions({
      input: { path, guesses },
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const apply = useApplyFixes(({ fixed }) => {
    onClose();
    onFixed?.(fixed[0]?.path ?? path);
  });
  const preview = query.data;
  const toggle = (code: string): void =>
    setGuesses(
      guesses.includes(code) ? guesses.filter((other) => other !== code) : [...guesses, code],
    );
  function openEditor(): void {
    onClose();
    navigate({ screen: 'editor', path });
  }

  return (
    <>
      {query.isPending && <Loading />}
      {preview && (
        <FixesView {...preview} fixed={preview.fixed.filter(({ fix }) => !fix?.guess)}>
          {preview.guesses.map(({ code, message, fix }) => (
            <Checkbox
              key={code}
              size="sm"
              label={fix && say(fix.title)}
              description={say(message)}
              checked={guesses.includes(code)}
              onChange={() => toggle(code)}
            />
          ))}
          {preview.others.map(({ severity, message }, index) => (
            <Group key={index} gap={6} wrap="nowrap">
              <SeverityIcon severity={severity} />
              <Text>{t('editor.no-fix', { problem: say(message) })}</Text>
            </Group>
          ))}
          {preview.fixed.length + preview.guesses.length + preview.others.length === 0 && (
            <Text>{t('editor.no-problems-to-fix')}</Text>
          )}
        </FixesView>
      )}
      <ErrorAlert error={query.error ?? apply.error} />
      <DialogButtons onCancel={onClose}>
        {!onFixed && (
          <Button variant="default" onClick={openEditor}>
            {t('editor.open')}
          </Button>
        )}
        <Button
          disabled={!preview?.fixed.length || query.isPlaceholderData}
          loading={apply.isRunning}
          onClick={() => apply.start([{ path, guesses, hash: preview?.hash }])}
        >
          {t('editor.fix')}
        </Button>
      </DialogButtons>
    </>
  );
}

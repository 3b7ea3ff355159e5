import { Button, CloseButton, Group, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { onFirstClick } from '../ui/first-click.ts';
import { notifyError, type Notice } from '../ui/notices.tsx';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { joinSentences, t } from '../ui/words.ts';
import type { Undoer } from './use-undo.ts';

/** A notice with an Undo stays until the next notice or change. */
const PLAIN_NOTICE_MS = 10_000;

/** What has just happened, with its Undo, and then what came of that. */
export function LatestNotice({ undoer }: { undoer: Undoer }): ReactElement | null {
  const [notice, setNotice] = useState<(Notice & { at: number }) | null>(null);
  useWindowEvent('notice', ({ detail }) => setNotice({ ...detail, at: Date.now() }));
  useEffect(() => {
    if (!notice || notice.undo !== undefined || notice.afterUndo) return undefined;
    const timer = setTimeout(() => setNotice(null), PLAIN_NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const handle = notice?.undo;
  const recent = useQuery(
    orpc.operations.recent.queryOptions({ enabled: handle !== undefined }),
  ).data;
  if (!notice) return null;
  const change = recent?.find(({ id }) => id === handle);
  // After a change that has no notice, such as a switch, this Undo would be taken for that change's.
  if (change?.state === 'done' && recent?.some(({ at }) => at > notice.at)) return null;

  function undo(): void {
    if (handle !== undefined) return void undoer.undo(handle);
    setNotice(null);
    Promise.resolve().then(notice?.afterUndo).catch(notifyError);
  }

  const { state, reasons = [] } = undoer.attempts.get(handle ?? '') ?? {};
  const isUndone = state === 'undone' || change?.state === 'undone';
  const canUndo = handle === undefined ? notice.afterUndo !== undefined : change?.canUndo;
  const text =
    reasons.length > 0
      ? t(isUndone ? 'shell.undo.partly' : 'shell.undo.refused', {
          reasons: joinSentences(reasons),
        })
      : isUndone
        ? t('shell.undo.done', { change: notice.text })
        : notice.text;
  return (
    <Group role="alert" gap={8} wrap="nowrap" miw={0}>
      {reasons.length > 0 && <SeverityIcon severity="warning" />}
      <Text size="xs" lh="14px" lineClamp={2} title={text} style={{ overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      {canUndo && !isUndone && (
        <Button
          variant="light"
          size="compact-xs"
          flex="none"
          loading={state === 'running'}
          onClick={onFirstClick(undo)}
        >
          {t('common.undo')}
        </Button>
      )}
      <CloseButton size="sm" aria-label={t('shell.dismiss')} onClick={() => setNotice(null)} />
    </Group>
  );
}

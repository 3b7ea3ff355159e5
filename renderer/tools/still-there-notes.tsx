import { Button, Stack } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, orpc, type Outputs } from '../client/api.ts';
import { FOLLOWS_LIBRARY } from '../client/follows.ts';
import { useStacks } from '../client/use-stacks.ts';
import { MoveDialog } from '../curation/index.ts';
import { offerUndo } from '../ui/offer-undo.ts';
import { formatAll, t } from '../ui/words.ts';
import { NoteLine } from './note-line.tsx';

const NOTES_SHOWN = 10;

type StillThere = Outputs['tools']['stillThere'][number];

function explain({ name, tools, overriddenIn: layer }: StillThere): string {
  const values = { name, tools: formatAll(tools), count: tools.length };
  return layer === undefined
    ? t('tools.still-there', values)
    : t('tools.still-there.overridden', { ...values, layer });
}

/** Says which switched-off or overridden skills a tool still has: all of them, or the one with this name. */
export function StillThereNotes({ name: only }: { name?: string }): ReactElement | null {
  const all = useQuery(orpc.tools.stillThere.queryOptions({ meta: FOLLOWS_LIBRARY })).data ?? [];
  const found = all.filter(({ name }) => only === undefined || name === only);
  const shown = found.slice(0, NOTES_SHOWN);
  const inLibrary = useQuery(
    orpc.library.topCopies.queryOptions({
      input: { names: shown.map(({ name }) => name) },
      enabled: shown.length > 0,
    }),
  ).data;
  const canMove = (useStacks()?.active.layers.length ?? 0) > 1;
  const [moving, setMoving] = useState<string>();
  const takeOut = useMutation({
    mutationFn: ({ path }: StillThere) => api.tools.takeOut({ path }),
    onSuccess: (done, { name }) => offerUndo(t('tools.still-there.trashed', { name }), done),
  });
  if (found.length === 0) return null;
  const moved = inLibrary?.filter(({ path }) => path === moving) ?? [];
  const close = (): void => setMoving(undefined);

  return (
    <Stack gap={6}>
      {shown.map((skill) => (
        <NoteLine
          key={skill.path}
          actions={
            <>
              {canMove && inLibrary?.some(({ path }) => path === skill.path) && (
                <Button variant="default" size="compact-xs" onClick={() => setMoving(skill.path)}>
                  {t('tools.still-there.move')}
                </Button>
              )}
              <Button
                variant="default"
                size="compact-xs"
                disabled={takeOut.isPending}
                onClick={() => takeOut.mutate(skill)}
              >
                {t(
                  skill.overriddenIn
                    ? 'tools.still-there.trash-original'
                    : 'tools.still-there.trash',
                )}
              </Button>
            </>
          }
        >
          {explain(skill)}
        </NoteLine>
      ))}
      {found.length > shown.length && (
        <NoteLine>{t('tools.still-there.more', { count: found.length - shown.length })}</NoteLine>
      )}
      {moved.length > 0 && <MoveDialog copies={moved} onClose={close} onDone={close} />}
    </Stack>
  );
}

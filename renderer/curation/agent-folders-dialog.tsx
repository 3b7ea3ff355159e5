import { Box, Checkbox, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { freeName, newLayer } from '../../shared/stack/stack.ts';
import { api, orpc } from '../client/api.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import classes from '../ui/lists.module.css';
import { Loading } from '../ui/loaded.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { PathInput } from '../ui/path-input.tsx';

const TYPING_MS = 250;

/** Offers the folders where agents keep skills, under the home folder or in a project, as layers. */
export function AgentFoldersDialog({
  inProject,
  onClose,
}: {
  inProject: boolean;
  onClose: () => void;
}): ReactElement {
  const [typed, setTyped] = useState('');
  const [project] = useDebouncedValue(typed.trim(), TYPING_MS);
  const offers = useQuery(
    orpc.library.folderOffers.queryOptions({
      input: inProject ? { project } : {},
      enabled: !inProject || project !== '',
      gcTime: 0,
    }),
  );
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const [readOnly, setReadOnly] = useState(false);
  const chosen = (offers.data ?? []).filter(({ path, added }) => !added && !unticked.has(path));

  async function add(): Promise<void> {
    const { active } = await api.stacks.list();
    const layers = [...active.layers];
    for (const { name, path } of chosen)
      layers.push(newLayer(freeName(name, layers), { kind: 'folder', path }, { readOnly }));
    const done = await api.stacks.update({ id: active.id, patch: { layers } });
    await api.library.dismissCard('folders');
    offerUndo(`Added ${count(chosen.length, 'layer')}.`, done);
  }

  return (
    <FormDialog
      title={inProject ? 'Open a project' : 'Skills on this computer'}
      action={chosen.length > 0 ? `Add ${count(chosen.length, 'layer')}` : 'Add'}
      size={560}
      ready={chosen.length > 0}
      onSubmit={add}
      onClose={onClose}
    >
      <Text>
        Each folder becomes a layer on top of those you have. Its skills stay where they are:
        nothing is moved or changed.
      </Text>
      {inProject && (
        <PathInput data-autofocus label="The project’s folder" value={typed} onChange={setTyped} />
      )}
      {offers.isLoading && <Loading />}
      <ErrorAlert error={offers.error} />
      {offers.data?.length === 0 && (
        <Text c="dimmed">
          No agent keeps skills {inProject ? 'in that folder' : 'on this computer'}. You can add any
          folder on the Layers screen.
        </Text>
      )}
      {offers.data && offers.data.length > 0 && (
        <>
          <Box component="ul" className={classes.list} mah="45vh">
            {offers.data.map(({ name, path, skills, added }) => (
              <li key={path} className={classes.item}>
                <Checkbox
                  label={`${name} · ${added ? 'already a layer' : count(skills, 'skill')}`}
                  description={path}
                  disabled={added}
                  checked={added || !unticked.has(path)}
                  onChange={() =>
                    setUnticked(new Set(unticked).symmetricDifference(new Set([path])))
                  }
                />
              </li>
            ))}
          </Box>
          <Checkbox
            label="Read-only: never let Skillstack change these folders"
            checked={readOnly}
            onChange={(event) => setReadOnly(event.currentTarget.checked)}
          />
        </>
      )}
    </FormDialog>
  );
}

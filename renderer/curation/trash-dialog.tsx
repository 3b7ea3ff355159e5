import { Box, Button, Group, Modal, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Search, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { orpc, type Outputs } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { onFirstClick } from '../ui/first-click.ts';
import { formatWhen } from '../ui/format-when.ts';
import { LayerBadge } from '../ui/layer-badge.tsx';
import classes from '../ui/lists.module.css';
import { Loaded } from '../ui/loaded.tsx';
import { offerUndo } from '../ui/offer-undo.ts';

type Item = Outputs['authoring']['trash'][number];

const SHOWN = 100;
const REASONS = {
  deleted: 'Deleted',
  replaced: 'Replaced by another copy',
  moved: 'Moved to another layer',
  undone: 'Taken out by Undo',
};

function TrashRow({ item: { id, name, kind, reason, at, layer } }: { item: Item }): ReactElement {
  const putBack = useMutation(
    orpc.authoring.putBack.mutationOptions({
      meta: { showsError: true },
      onSuccess: (done) => offerUndo(`Put ${name} back in ${layer.name}.`, done),
    }),
  );
  const isTaken = putBack.isError && failureOf(putBack.error).code === 'name-taken';
  return (
    <li className={classes.item}>
      <Group gap="xs" wrap="nowrap">
        <Box flex={1} miw={0}>
          <Text fw={550} truncate>
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            {REASONS[reason]} · {formatWhen(at)}
            {kind === 'link' && ' · only the link; the folder that it leads to is untouched'}
          </Text>
        </Box>
        <LayerBadge layer={layer.name} />
        <Button
          variant="default"
          aria-label={`${isTaken ? 'Swap' : 'Put back'} ${name}`}
          loading={putBack.isPending}
          onClick={onFirstClick(() => putBack.mutate({ id, swap: isTaken }))}
        >
          {isTaken ? 'Swap' : 'Put back'}
        </Button>
      </Group>
      {isTaken ? (
        <Text size="xs" role="alert" mt={4}>
          Something else has taken its place. Swap puts this one back, and that one here.
        </Text>
      ) : (
        <ErrorAlert error={putBack.error} />
      )}
    </li>
  );
}

function EmptyTrash({ items }: { items: Item[] }): ReactElement {
  const [asking, setAsking] = useState(false);
  const erase = useMutation(orpc.authoring.erase.mutationOptions());
  return (
    <Group justify="flex-end" gap="xs" mt="sm">
      <Text size="xs" flex={1} c={asking ? undefined : 'dimmed'} role="status">
        {asking
          ? `Delete ${count(items.length, 'item')} for good? This cannot be undone.`
          : 'Things stay here until you empty the trash.'}
      </Text>
      {asking && (
        <Button
          color="red.9"
          loading={erase.isPending}
          onClick={() => erase.mutate({ ids: items.map(({ id }) => id) })}
        >
          Delete for good
        </Button>
      )}
      <Button variant="default" onClick={() => setAsking(!asking)}>
        {asking ? 'Keep them' : 'Empty the trash…'}
      </Button>
    </Group>
  );
}

function TrashList({ items }: { items: Item[] }): ReactElement {
  const [search, setSearch] = useState('');
  const found = items.filter(({ name }) =>
    name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <>
      {(items.length > 8 || search) && (
        <TextInput
          mb="xs"
          aria-label="Search the trash"
          placeholder="Search the trash"
          leftSection={<Search size={14} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <Box component="ul" className={classes.list} mah="55vh">
        {found.slice(0, SHOWN).map((item) => (
          <TrashRow key={item.id} item={item} />
        ))}
        {(found.length > SHOWN || found.length === 0) && (
          <Text component="li" className={classes.item} c="dimmed">
            {found.length === 0
              ? 'Nothing here has that name.'
              : `And ${count(found.length - SHOWN, 'older item')}. Search to reach them.`}
          </Text>
        )}
      </Box>
      <EmptyTrash items={items} />
    </>
  );
}

export function TrashDialog({ onClose }: { onClose: () => void }): ReactElement {
  const trash = useQuery(orpc.authoring.trash.queryOptions());
  return (
    <Modal opened title="Trash" size="lg" onClose={onClose}>
      <Loaded query={trash}>
        {(items) =>
          items.length > 0 ? (
            <TrashList items={items} />
          ) : (
            <EmptyState icon={Trash2} title="The trash is empty">
              A skill or file that you delete or replace waits here until you put it back.
            </EmptyState>
          )
        }
      </Loaded>
    </Modal>
  );
}

import { Button, CloseButton, Group, Paper, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { count } from '../../shared/count.ts';
import { orpc, type Inputs } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import classes from './library.module.css';
import { useOpenDialog } from './open-dialog.ts';

interface CardProps {
  id: Inputs['library']['dismissCard'];
  title: string;
  text: string;
  children: ReactNode;
}

function Card({ id, title, text, children }: CardProps): ReactElement {
  const dismiss = useMutation(orpc.library.dismissCard.mutationOptions());
  return (
    <Paper
      component="section"
      aria-label={title}
      p="sm"
      pt={10}
      bg="var(--app-surface)"
      bd="1px solid var(--app-border)"
    >
      <Stack gap={4} h="100%">
        <Group justify="space-between" wrap="nowrap" gap={4}>
          <Text fw={600}>{title}</Text>
          <CloseButton size="sm" aria-label="Hide this card" onClick={() => dismiss.mutate(id)} />
        </Group>
        <Text size="xs" c="dimmed" flex={1}>
          {text}
        </Text>
        <Group gap={6} mt={4}>
          {children}
        </Group>
      </Stack>
    </Paper>
  );
}

/** Each stays until what it offers is done, or it is hidden. */
export function WelcomeCards(): ReactElement | null {
  const open = useOpenDialog();
  const dismissed = useQuery(
    orpc.library.dismissedCards.queryOptions({ meta: { follows: ['settings.welcome'] } }),
  ).data;
  const wants = (id: CardProps['id']): boolean => dismissed?.includes(id) === false;
  // Counting an agent's skills walks its folder, so a change to one skill must not start it again.
  const offers = useQuery({
    ...orpc.library.folderOffers.queryOptions({ input: {} }),
    queryKey: ['stacks', 'folder-offers'],
    enabled: wants('folders'),
  }).data;
  const model = useQuery(
    orpc.models.defaultModel.queryOptions({
      enabled: wants('model'),
      meta: { follows: ['settings.models'] },
    }),
  ).data;

  const offersFolders =
    wants('folders') && offers !== undefined && !offers.some(({ added }) => added);
  const offersModel = wants('model') && model?.provider === 'keyword';
  if (!offersFolders && !offersModel) return null;
  const found = (offers ?? []).filter(({ skills }) => skills > 0);
  const total = found.reduce((sum, { skills }) => sum + skills, 0);
  return (
    <div className={classes.welcome}>
      {offersFolders && (
        <Card
          id="folders"
          title="Bring in your skills"
          text={
            total > 0
              ? `${count(total, 'skill')} on this computer: ${found.map(({ name }) => name).join(', ')}. They stay where they are.`
              : 'No agent on this computer has skills yet. A project may have its own.'
          }
        >
          {total > 0 && (
            <Button variant="default" onClick={() => open({ kind: 'agent-folders' })}>
              Add them
            </Button>
          )}
          <Button variant="default" onClick={() => open({ kind: 'project' })}>
            Open a project
          </Button>
        </Card>
      )}
      {offersModel && (
        <Card
          id="model"
          title="See a model use them"
          text="Connect one with your own key, or one that runs on this computer."
        >
          <Button
            variant="default"
            onClick={() => navigate({ screen: 'settings', section: 'models' })}
          >
            Connect a model
          </Button>
        </Card>
      )}
    </div>
  );
}

import { Anchor, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { runnerOf } from '../../shared/models/runners.ts';
import type { Turn } from '../../shared/playground/chat.ts';
import { eventsOf, lastEvent, loadsIn } from '../../shared/turns/turn-view.ts';
import { api, orpc } from '../client/api.ts';
import { useRunners } from '../models/index.ts';
import { navigate } from '../shell/navigation.ts';
import { LayerBadge } from '../ui/layer-badge.tsx';
import { notifyError } from '../ui/notices.tsx';
import { t } from '../ui/words.ts';
import { openRequestDialog } from './request-dialog.tsx';
import { ContextParts, Timeline, Totals } from './turn-figures.tsx';
import { WhyNotAnswer, type Asked } from './why-not-answer.tsx';
import { openWhyNotDialog } from './why-not-dialog.tsx';

function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap={6}>
      <Title order={3} fz="xs" c="dimmed">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

/** The library shows only the active stack's winner under a name, so any other copy opens in the editor. */
async function openLoadedCopy(turn: number, skill: string): Promise<void> {
  const { name, path, isInUse } = await api.chats.loadedCopy({ turn, skill });
  navigate(isInUse ? { screen: 'library', skill: name } : { screen: 'editor', path });
}

function LoadedSkills({ turn, isModel }: { turn: Turn; isModel: boolean }): ReactNode {
  const loads = loadsIn(turn.events);
  if (loads.length === 0)
    return (
      <Text>{turn.running ? t('playground.loaded.none-yet') : t('playground.loaded.none')}</Text>
    );
  return loads.map((load) => {
    const { type, name, layer, tokens } = load;
    const files = new Set(
      eventsOf(turn.events, 'file-read').flatMap(({ skill, path }) => (skill === name ? path : [])),
    );
    return (
      <div key={name} style={{ overflowWrap: 'anywhere' }}>
        <Group gap="2px 6px" mb={4}>
          {load.type === 'skill-loaded' && load.isAgentsOwn ? (
            <Text fw={600} title={load.path}>
              {name}
            </Text>
          ) : (
            <Anchor
              component="button"
              fw={600}
              ta="left"
              onClick={() => void openLoadedCopy(turn.id, name).catch(notifyError)}
            >
              {name}
            </Anchor>
          )}
          <LayerBadge layer={layer} />
        </Group>
        <Text size="xs" c="dimmed">
          {type === 'skill-attached'
            ? t('playground.loaded.attached')
            : isModel
              ? t('playground.loaded.chosen')
              : t('playground.loaded.matched')}
          {load.hash !== '' && ` · ${t('playground.loaded.tokens', { tokens })}`}
        </Text>
        {[...files].map((file) => (
          <Text key={file} size="xs" pl="sm">
            {file}
          </Text>
        ))}
      </div>
    );
  });
}

/** The answer for the skill that the user came to try, without their having to ask. */
function TriedSkill({ skill, ...asked }: Asked & { skill: string }): ReactNode {
  const { data } = useQuery(
    orpc.chats.whyNot.queryOptions({ input: { turn: asked.turn.id, query: skill } }),
  );
  const answer = data?.answers.find(({ name }) => name === skill);
  return (
    data &&
    answer && (
      <Paper withBorder p="xs">
        <WhyNotAnswer {...asked} answer={answer} stack={data.stack} />
      </Paper>
    )
  );
}

export function Inspector({
  tried,
  ...asked
}: Asked & { tried: string | undefined }): ReactElement | null {
  const { turn } = asked;
  const { labelOf } = useRunners();
  const passedOver = useQuery(
    orpc.chats.offeredNotLoaded.queryOptions({ input: { turn: turn.id }, enabled: !turn.running }),
  ).data;
  const started = lastEvent(turn.events, 'turn-started');
  if (!started) return null;
  const runner = runnerOf(started.model);
  const { isModel, usesOurPrompt } = runner;
  const estimate = lastEvent(turn.events, 'step-started')?.estimate;
  const missed =
    tried !== undefined &&
    !turn.running &&
    !loadsIn(turn.events).some(({ name }) => name === tried);

  return (
    <Stack gap="md" p="sm">
      <div>
        <Title order={2} size="h4">
          {t('playground.this-turn')}
        </Title>
        <Text size="xs" c="dimmed">
          {labelOf(started.model)}
        </Text>
      </div>
      <Section title={t('playground.loaded')}>
        <LoadedSkills turn={turn} isModel={isModel} />
        {missed && <TriedSkill {...asked} skill={tried} />}
        <Group justify="space-between" gap={6}>
          <Text size="xs" c="dimmed">
            {passedOver !== undefined && t('playground.not-loaded', { count: passedOver })}
          </Text>
          <Button
            variant="default"
            size="compact-xs"
            disabled={turn.running}
            onClick={() => openWhyNotDialog(asked)}
          >
            {t('playground.why-not')}
          </Button>
        </Group>
      </Section>
      <Section title={t('playground.timeline')}>
        <Timeline events={turn.events} />
      </Section>
      {estimate && (
        <Section title={isModel ? t('playground.context') : t('playground.context.keyword')}>
          <ContextParts estimate={estimate} />
        </Section>
      )}
      <Section title={t('playground.totals')}>
        <Totals events={turn.events} runner={runner} />
      </Section>
      <Group gap="xs">
        {isModel && usesOurPrompt && (
          <Button variant="default" onClick={() => openRequestDialog(turn.id)}>
            {t('playground.request')}
          </Button>
        )}
      </Group>
    </Stack>
  );
}

import { Box, Button, Group, Stack, Text, Title } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FlaskConical, Pencil, Play, SearchX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { SkillAttention } from '../attention/index.ts';
import { orpc } from '../client/api.ts';
import { OverrideStatus } from '../overrides/index.ts';
import { useCommands } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';
import { StillThereNotes } from '../tools/index.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { t } from '../ui/words.ts';
import { SkillUpdates } from '../updates/index.ts';
import { CopyContent } from './copy-content.tsx';
import { CopyList, type Copy, type Skill } from './copy-list.tsx';
import { SkillMenu } from './skill-menu.tsx';
import { SkillHints, SkillOrigin, SkillTags } from './skill-notes.tsx';

/** Why an agent does not get what a glance at the layers would suggest. */
function caveat({ hiddenBy, copies }: Skill): string | null {
  const winner = copies.find(({ state }) => state === 'wins');
  if (!winner) return t('library.caveat.broken');
  if (hiddenBy === 'block-list') return t('library.caveat.off');
  if (hiddenBy === 'allow-list') return t('library.caveat.not-allowed');
  if (copies[0] !== winner)
    return t('library.caveat.taken-over', { broken: copies[0]?.layer ?? '', winner: winner.layer });
  return winner.fields?.manualOnly ? t('library.caveat.manual') : null;
}

function SkillActions({ skill, copy }: { skill: Skill; copy: Copy }): ReactElement {
  const { name } = skill;
  const edit = (): void => navigate({ screen: 'editor', path: copy.path });
  const tryOut = (): void => navigate({ screen: 'playground', skill: name });
  const test = (): void => navigate({ screen: 'tests', skill: name });
  const group = t('library.this-skill');
  useCommands([
    { id: 'edit-skill', label: t('library.edit-named', { name }), group, run: edit },
    { id: 'try-skill', label: t('library.try-named', { name }), group, run: tryOut },
    { id: 'test-skill', label: t('library.test-named', { name }), group, run: test },
  ]);
  return (
    <Group gap={6}>
      <Button variant="default" leftSection={<Pencil size={14} />} onClick={edit}>
        {t('common.edit')}
      </Button>
      <Button variant="default" leftSection={<Play size={14} />} onClick={tryOut}>
        {t('library.try')}
      </Button>
      <Button variant="default" leftSection={<FlaskConical size={14} />} onClick={test}>
        {t('library.test')}
      </Button>
      <SkillMenu skill={skill} copy={copy} />
    </Group>
  );
}

function SkillDetail({ skill }: { skill: Skill }): ReactElement | null {
  const [tab, setTab] = useState<string | null>('preview');
  const [chosen, setChosen] = useState<string>();
  const { copies, name } = skill;
  useCommands([
    {
      id: 'skill-history',
      label: t('library.history-named', { name }),
      group: t('library.this-skill'),
      keywords: t('library.history-keywords'),
      run: () => setTab('history'),
    },
  ]);
  const shown =
    copies.find(({ path }) => path === chosen) ??
    copies.find(({ state }) => state === 'wins') ??
    copies[0];
  if (!shown) return null;
  const note = caveat(skill);
  return (
    <Stack gap="sm" p="md">
      <div>
        <Title order={2} style={{ overflowWrap: 'anywhere' }}>
          {name}
        </Title>
        <Text c="dimmed" mt={4} lineClamp={8}>
          {shown.fields?.description}
        </Text>
      </div>
      <SkillTags name={name} />
      <SkillActions skill={skill} copy={shown} />
      {note && <Text fw={500}>{note}</Text>}
      {(skill.hiddenBy || skill.copies.length > 1) && <StillThereNotes name={name} />}
      <SkillAttention path={shown.path} />
      <CopyList skill={skill} shown={shown} onShow={setChosen} />
      <OverrideStatus name={name} path={shown.path} />
      <SkillOrigin path={shown.path} />
      <SkillUpdates path={shown.path} />
      <SkillHints path={shown.path} />
      <CopyContent name={name} copy={shown} tab={tab} onTab={setTab} />
    </Stack>
  );
}

export function DetailPane({ name }: { name: string }): ReactElement {
  const skill = useQuery(
    orpc.library.skill.queryOptions({ input: { name }, placeholderData: keepPreviousData }),
  );
  return (
    <Box
      component="section"
      aria-label={t('library.details')}
      h="100%"
      // Until the next skill has arrived, a click would act on the last one.
      style={{ overflow: 'auto', pointerEvents: skill.isPlaceholderData ? 'none' : undefined }}
    >
      <Loaded query={skill}>
        {(found) =>
          found ? (
            <SkillDetail skill={found} />
          ) : (
            <EmptyState icon={SearchX} title={t('library.gone', { name })}>
              {t('library.gone-hint')}
            </EmptyState>
          )
        }
      </Loaded>
    </Box>
  );
}

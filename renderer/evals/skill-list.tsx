import { Box, Button, Stack, Text, TextInput } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { orpc } from '../client/api.ts';
import { routeHash } from '../shell/navigation.ts';
import { Loaded } from '../ui/loaded.tsx';
import { formatNumber, t } from '../ui/words.ts';
import classes from './evals.module.css';

const SKILLS_AT_A_TIME = 100;

function SkillLink({
  skill,
  selected,
  children,
}: {
  skill?: string;
  selected: string | undefined;
  children: ReactNode;
}): ReactElement {
  return (
    <a
      className={classes.skillLink}
      href={routeHash({ screen: 'tests', skill })}
      aria-current={skill === selected ? 'page' : undefined}
      title={skill}
    >
      {children}
    </a>
  );
}

export function SkillList({ selected }: { selected: string | undefined }): ReactElement {
  const [filter, setFilter] = useState('');
  const [limit, setLimit] = useState(SKILLS_AT_A_TIME);
  const query = useQuery(
    orpc.evals.skills.queryOptions({
      input: { filter, limit },
      placeholderData: keepPreviousData,
      meta: { follows: ['library'] },
    }),
  );
  return (
    <Stack component="nav" aria-label={t('evals.skills')} className={classes.side} gap={6} p={8}>
      <TextInput
        type="search"
        aria-label={t('evals.find-skill')}
        placeholder={t('evals.find-skill')}
        leftSection={<Search size={14} />}
        value={filter}
        onChange={(event) => setFilter(event.currentTarget.value)}
      />
      <Loaded query={query}>
        {({ skills, total }) => (
          <Box flex={1} style={{ overflow: 'auto' }}>
            <SkillLink selected={selected}>
              <Text fw={500}>{t('evals.all-skills')}</Text>
            </SkillLink>
            {selected !== undefined && !filter && !skills.some(({ name }) => name === selected) && (
              <SkillLink skill={selected} selected={selected}>
                <Text truncate>{selected}</Text>
              </SkillLink>
            )}
            {skills.map(({ name, cases, hasSkipped }) => (
              <SkillLink key={name} skill={name} selected={selected}>
                <Text truncate title={name}>
                  {name}
                </Text>
                {cases === null && (
                  <Text size="xs" c="red">
                    {t('evals.skill-fault')}
                  </Text>
                )}
                {cases === 0 && hasSkipped && (
                  <Text size="xs" c="dimmed" title={t('evals.skill-skipped.hint')}>
                    {t('evals.skill-skipped')}
                  </Text>
                )}
                {cases !== null && cases > 0 && (
                  <Text size="xs" c="dimmed" title={t('evals.case-count', { cases })}>
                    {formatNumber(cases)}
                  </Text>
                )}
              </SkillLink>
            ))}
            {total > skills.length && (
              <Button
                variant="subtle"
                size="compact-xs"
                fullWidth
                mt={4}
                loading={query.isPlaceholderData}
                onClick={() => setLimit(limit * 2)}
              >
                {t('evals.show-more', { count: total - skills.length })}
              </Button>
            )}
            <Text size="xs" c="dimmed" p="xs">
              {total === 0 && (filter ? t('evals.no-match') : t('evals.no-skills'))}
            </Text>
          </Box>
        )}
      </Loaded>
    </Stack>
  );
}

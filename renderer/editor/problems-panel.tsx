import { Button, Group, Text, UnstyledButton } from '@mantine/core';
import { CircleCheck, Wand } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Finding } from '../../shared/skill/problem.ts';
import { SkillAttentionLink } from '../attention/index.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { say, t } from '../ui/words.ts';
import classes from './editor.module.css';

interface ProblemsPanelProps {
  path: string;
  findings: readonly Finding[];
  onReveal: (finding: Finding) => void;
  onFix: ((finding: Finding) => void) | undefined;
  onFixAll: (() => void) | undefined;
}

const SEVERITIES = ['error', 'warning', 'hint'] as const;

export function ProblemsPanel({
  path,
  findings,
  onReveal,
  onFix,
  onFixAll,
}: ProblemsPanelProps): ReactElement {
  const groups = SEVERITIES.map((kind) => ({
    kind,
    members: findings.filter(({ severity }) => severity === kind),
  })).filter(({ members }) => members.length > 0);
  const worst = groups[0]?.kind;
  return (
    <section className={classes.problems} aria-label={t('editor.problems')}>
      <div className={`${classes.bar} ${classes.tinted}`}>
        <Text fw={600}>{t('editor.problems')}</Text>
        {!worst && <CircleCheck size={15} color="var(--mantine-color-green-text)" />}
        <Text c="dimmed" size="xs" flex={1} role="status">
          {worst ? t(`editor.worst-${worst}`) : t('editor.no-problems')}
        </Text>
        <SkillAttentionLink path={path} />
        {onFixAll && (
          <Button
            variant="default"
            size="compact-xs"
            leftSection={<Wand size={13} />}
            onClick={onFixAll}
          >
            {t('editor.fix-all')}
          </Button>
        )}
      </div>
      <div className={classes.problemList}>
        {groups
          .flatMap(({ members }) => members)
          .map((finding, index) => (
            <div
              key={index}
              className={classes.row}
              style={{ alignItems: 'start', gap: 8, paddingRight: 8 }}
            >
              <UnstyledButton
                className={classes.rowButton}
                style={{ alignItems: 'start' }}
                onClick={() => onReveal(finding)}
              >
                <Group h={20}>
                  <SeverityIcon severity={finding.severity} />
                </Group>
                <Text span style={{ overflowWrap: 'anywhere' }}>
                  {say(finding.message)}{' '}
                  <Text span c="dimmed" size="xs" style={{ whiteSpace: 'nowrap' }}>
                    {finding.line && t('editor.line', { line: finding.line })}
                  </Text>
                </Text>
              </UnstyledButton>
              {onFix && finding.fix && (
                <Button
                  variant="light"
                  size="compact-xs"
                  mt={4}
                  maw="45%"
                  title={say(finding.fix.title)}
                  onClick={() => onFix(finding)}
                >
                  {say(finding.fix.title)}
                </Button>
              )}
            </div>
          ))}
      </div>
    </section>
  );
}

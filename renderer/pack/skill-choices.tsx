import { Anchor, Badge, Button, Checkbox, Group, Paper, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { codeOf } from '../../shared/messages/message.ts';
import type { Answers, Question } from '../../shared/pack/adapt-skill.ts';
import type { Outputs } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import { compareNames, t } from '../ui/words.ts';
import { PackNotes } from './pack-notes.tsx';
import { QuestionField } from './question-field.tsx';

export type PlannedSkill = Outputs['pack']['plan']['skills'][number];

const PAGE = 50;
const LINE = '1px solid var(--app-border)';

const STATES: Record<PlannedSkill['state'], [label: string, colour: string]> = {
  held: [t('pack.state.held'), 'yellow'],
  changed: [t('pack.state.changed'), 'blue'],
  new: [t('pack.state.new'), 'green'],
  unchanged: [t('pack.state.unchanged'), 'gray'],
};

/** What there is most to say about comes first. A row stays in place when its question is answered. */
function rankOf({ state, questions, warnings, changes }: PlannedSkill): number {
  const reasons = [
    questions.length > 0 || state === 'held',
    warnings.length > 0,
    state === 'changed',
    state === 'new' && changes.length > 0,
    state === 'new',
    true,
  ];
  return reasons.indexOf(true);
}

interface SkillChoicesProps {
  skills: readonly PlannedSkill[];
  /** How much of the window's height the rest of the dialog needs. */
  otherHeight: number;
  leftOut: ReadonlySet<string>;
  onLeftOut: (names: Set<string>) => void;
  tried: (skill: string) => Answers | undefined;
  onAnswer: (skill: string, field: Question['field'], answer: string) => void;
}

export function SkillChoices(props: SkillChoicesProps): ReactElement {
  const { skills, otherHeight, leftOut, onLeftOut, tried, onAnswer } = props;
  const [shown, setShown] = useState(PAGE);
  const chosen = skills.filter(({ name }) => !leftOut.has(name));
  const held = chosen.filter(({ state }) => state === 'held').length;
  const adapted = chosen.filter(({ state, changes }) => state !== 'held' && changes.length > 0);
  const rows = skills
    .toSorted((left, right) => rankOf(left) - rankOf(right) || compareNames(left.name, right.name))
    .slice(0, shown);
  const isAll = chosen.length === skills.length;

  return (
    <Paper withBorder>
      <Group px="sm" py={8} justify="space-between">
        <Checkbox
          label={t('pack.chosen', { chosen: chosen.length, count: skills.length })}
          checked={isAll}
          indeterminate={!isAll && chosen.length > 0}
          onChange={() => onLeftOut(new Set(isAll ? skills.map(({ name }) => name) : []))}
        />
        <Text size="xs" c="dimmed" role="status">
          {[
            held > 0 && t('pack.count.held', { count: held }),
            adapted.length > 0 && t('pack.count.adapted', { count: adapted.length }),
          ]
            .filter(Boolean)
            .join(' · ')}
        </Text>
      </Group>
      <div style={{ maxHeight: `max(160px, 100vh - ${otherHeight}px)`, overflow: 'auto' }}>
        <Stack component="ul" aria-label={t('pack.skills')} gap={0} m={0} p={0}>
          {rows.map((skill) => {
            const { name, source, state, questions, problems } = skill;
            const isChosen = !leftOut.has(name);
            const [label, colour] = isChosen ? STATES[state] : [t('pack.state.left-out'), 'gray'];
            return (
              <Stack component="li" key={name} gap={4} px="sm" py={6} style={{ borderTop: LINE }}>
                <Group justify="space-between" wrap="nowrap">
                  <Checkbox
                    label={name}
                    checked={isChosen}
                    style={{ overflowWrap: 'anywhere' }}
                    onChange={() => onLeftOut(leftOut.symmetricDifference(new Set([name])))}
                  />
                  <Badge color={colour} flex="none">
                    {label}
                  </Badge>
                </Group>
                {isChosen && (
                  <Stack gap={4} pl={26}>
                    <PackNotes {...skill} />
                    {questions.map((question) => (
                      <QuestionField
                        key={question.field}
                        question={question}
                        tried={tried(name)?.[question.field]}
                        onAnswer={(answer) => onAnswer(name, question.field, answer)}
                      />
                    ))}
                    {problems.some((problem) => codeOf(problem) !== 'pack-in-the-way') &&
                      questions.length === 0 && (
                        <Anchor
                          component="button"
                          type="button"
                          size="xs"
                          ta="left"
                          onClick={() => navigate({ screen: 'editor', path: source })}
                        >
                          {t('pack.open-editor')}
                        </Anchor>
                      )}
                  </Stack>
                )}
              </Stack>
            );
          })}
        </Stack>
        {skills.length > shown && (
          <Button variant="subtle" fullWidth onClick={() => setShown(shown * 2)}>
            {t('pack.show-more', { count: skills.length - shown })}
          </Button>
        )}
      </div>
    </Paper>
  );
}

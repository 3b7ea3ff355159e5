import { Select } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Baseline } from '../../../shared/evals/run-request.ts';
import { say } from '../../../shared/messages/say.ts';
import { orpc } from '../../client/api.ts';
import { formatWhen } from '../../ui/format-when.ts';
import type { SkillCases } from '../cases/use-change-cases.ts';

const SHOWN_VERSIONS = 20;

interface BaselineSelectProps {
  skill: SkillCases | undefined;
  value: Baseline | undefined;
  onChange: (baseline: Baseline | undefined) => void;
}

export function BaselineSelect({ skill, value, onChange }: BaselineSelectProps): ReactElement {
  const versions =
    useQuery(
      orpc.authoring.versions.queryOptions({ input: skill ? { path: skill.path } : skipToken }),
    ).data ?? [];
  // A version differs from the next one in what a trial sees only if more than the cases changed.
  const earlier = versions
    .filter((_, index) =>
      versions[index - 1]?.changes.some(({ path }) => !path.startsWith('evals/')),
    )
    .slice(0, SHOWN_VERSIONS);
  const choices: [label: string, baseline: Baseline | undefined][] = [['Nothing', undefined]];
  if (!skill || skill.tasks.cases.length > 0)
    choices.push(['No skill (tasks only)', { kind: 'without' }]);
  if (skill?.overrides)
    choices.push([`The copy that it overrides (${skill.overrides})`, { kind: 'overridden' }]);
  for (const { id, at, label } of earlier)
    choices.push([
      `Its version of ${formatWhen(at, 'medium')} (${say(label)})`,
      { kind: 'earlier', version: id },
    ]);

  const keyOf = (baseline: Baseline | undefined): string => JSON.stringify(baseline ?? null);
  return (
    <Select
      label="Compare with"
      allowDeselect={false}
      data={choices.map(([label, baseline]) => ({ label, value: keyOf(baseline) }))}
      value={keyOf(value)}
      onChange={(key) => onChange(choices.find(([, baseline]) => keyOf(baseline) === key)?.[1])}
    />
  );
}

import { CircleX, Lightbulb, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Severity } from '../../shared/skill/problem.ts';

const LOOKS = {
  error: { Icon: CircleX, colour: 'red', label: 'Error' },
  warning: { Icon: TriangleAlert, colour: 'yellow', label: 'Warning' },
  hint: { Icon: Lightbulb, colour: 'blue', label: 'Hint' },
};

export function SeverityIcon({
  severity,
  size = 15,
}: {
  severity: Severity;
  size?: number;
}): ReactElement {
  const { Icon, colour, label } = LOOKS[severity];
  return (
    <Icon size={size} color={`var(--mantine-color-${colour}-text)`} role="img" aria-label={label} />
  );
}

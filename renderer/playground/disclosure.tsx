import { Box, UnstyledButton } from '@mantine/core';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import classes from './playground.module.css';

interface DisclosureProps {
  summary: ReactNode;
  /** Until the user decides otherwise. */
  open?: boolean;
  children: ReactNode;
}

/** A line of the transcript that opens to show more. */
export function Disclosure({ summary, open = false, children }: DisclosureProps): ReactElement {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? open;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div>
      <UnstyledButton className={classes.line} fz="sm" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        <Chevron size={14} color="var(--mantine-color-dimmed)" />
        <span>{summary}</span>
      </UnstyledButton>
      {isOpen && <Box pl={20} pt={4}>{children}</Box>}
    </div>
  );
}

export function Output({ label, text, live }: { label: string; text: string; live?: boolean }): ReactElement {
  return (
    <pre className={classes.output} role="group" aria-label={label} tabIndex={0} data-live={live || undefined}>
      <span>{text}</span>
    </pre>
  );
}

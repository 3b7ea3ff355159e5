import { Box, UnstyledButton } from '@mantine/core';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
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

  /** The conversation is pinned to its end, so opening a line would push that line out of view. */
  function toggle({ currentTarget }: MouseEvent): void {
    const before = currentTarget.getBoundingClientRect().top;
    flushSync(() => setChosen(!isOpen));
    currentTarget
      .closest(`.${classes.scroller}`)
      ?.scrollBy(0, currentTarget.getBoundingClientRect().top - before);
  }

  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div>
      <UnstyledButton className={classes.line} fz="sm" aria-expanded={isOpen} onClick={toggle}>
        <Chevron size={14} color="var(--mantine-color-dimmed)" />
        <span>{summary}</span>
      </UnstyledButton>
      {isOpen && (
        <Box pl={20} pt={4}>
          {children}
        </Box>
      )}
    </div>
  );
}

export function Output({
  label,
  text,
  live,
}: {
  label: string;
  text: string;
  live?: boolean;
}): ReactElement {
  return (
    <pre
      className={classes.output}
      role="group"
      aria-label={label}
      tabIndex={0}
      data-live={live || undefined}
    >
      <span>{text}</span>
    </pre>
  );
}

import type { ReactElement } from 'react';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import classes from './library.module.css';
import type { Mark } from './use-rows.ts';

interface CopyMarkProps {
  state: Mark['state'];
  colour: string;
  warns?: boolean;
  /** Without it, the mark only repeats the words beside it. */
  label?: string;
}

/** Filled for the copy that wins, hollow for one that is overridden, a cross for a broken one. */
export function CopyMark({ state, colour, warns, label }: CopyMarkProps): ReactElement {
  const meaning = label
    ? { role: 'img', 'aria-label': label, title: label }
    : { 'aria-hidden': true };
  return (
    <span
      {...meaning}
      className={classes.mark}
      data-state={state}
      style={{ '--layer-colour': colour, flexShrink: 0 } as object}
    >
      {state === 'broken' && <SeverityIcon severity="error" size={16} />}
      {warns && (
        <span className={classes.warning}>
          <SeverityIcon severity="warning" size={12} />
        </span>
      )}
    </span>
  );
}

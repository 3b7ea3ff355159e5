import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { count } from '../../shared/count.ts';
import { SkillstackError } from '../../shared/errors.ts';
import { api, type Inputs, type Outputs } from '../client/api.ts';
import { notifyError, notifyUndo } from '../ui/notices.tsx';

type Outcome = Outputs['editor']['applyFixes'];
type Requests = Inputs['editor']['applyFixes']['skills'];

function report({ fixed, leftAlone, undo }: Outcome): void {
  if (fixed.length > 0) {
    const problems = count(fixed.flatMap(({ fixes }) => fixes).length, 'problem');
    notifyUndo(`Fixed ${problems} in ${count(fixed.length, 'skill')}.`, () =>
      api.authoring.undo({ undo }),
    );
  }
  const [first, ...others] = leftAlone;
  if (!first) return;
  const message = `${first.name}${others.length > 0 ? ` and ${count(others.length, 'other')}` : ''} could not be fixed.`;
  notifyError(new SkillstackError('not-fixed', message, { nextStep: first.reason }));
}

/** Closing the dialog that uses it cancels the job, and what was fixed so far is taken back. */
export function useApplyFixes(
  onDone: (outcome: Outcome) => void,
): UseMutationResult<Outcome, Error, Requests> {
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  return useMutation({
    mutationFn(skills: Requests) {
      running.current = new AbortController();
      return api.editor.applyFixes({ skills }, { signal: running.current.signal });
    },
    onSuccess(outcome) {
      report(outcome);
      onDone(outcome);
    },
    meta: { showsError: true },
  });
}

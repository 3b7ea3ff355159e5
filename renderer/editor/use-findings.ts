import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import {
  parseSkillText,
  type ParsedSkill,
  type SkillContext,
} from '../../shared/skill/parse-skill.ts';
import type { Finding, TextRange } from '../../shared/skill/problem.ts';
import { withLines } from '../../shared/skill/text-edits.ts';
import type { TextFile } from '../../shared/skill/text-file.ts';
import { api } from '../client/api.ts';
import { editBetween } from '../monaco/source-text.ts';

const ADVISE_AFTER_MS = 500;

/** Moves findings along with the typing since they were made, and drops those that it touched. */
function carryOver(findings: readonly Finding[], from: string, to: string): Finding[] {
  if (from === to || findings.length === 0) return [...findings];
  const edit = editBetween(from, to);
  const growth = to.length - from.length;
  const move = <Range extends TextRange>(range: Range): Range =>
    range.start >= edit.end
      ? { ...range, start: range.start + growth, end: range.end + growth }
      : range;
  return findings.flatMap(({ range, fix, ...rest }) =>
    range && (range.end < edit.start || range.start > edit.end)
      ? [
          {
            ...rest,
            range: move(range),
            ...(fix && { fix: { ...fix, edits: fix.edits.map(move) } }),
          },
        ]
      : [],
  );
}

/** Errors and warnings follow every key. Hints need the library, so the core sends them after a pause. */
export function useFindings(
  path: string,
  file: TextFile,
  context: SkillContext | null,
): ParsedSkill | null {
  const { text, encoding, clean } = file;
  const { folderName, fileName } = context ?? {};
  const parsed = useMemo(
    () =>
      folderName === undefined
        ? null
        : parseSkillText({ text, encoding, clean }, { folderName, fileName }),
    [text, encoding, clean, folderName, fileName],
  );

  // The key stands for the pause, not the text, which would be hashed on every render.
  const [pause] = useDebouncedValue(
    useMemo(() => ({ text, id: crypto.randomUUID() }), [text]),
    ADVISE_AFTER_MS,
  );
  const advice = useQuery({
    queryKey: ['hints', path, pause.id],
    queryFn: async () => ({
      text: pause.text,
      hints: await api.editor.hints({ path, text: pause.text }),
    }),
    enabled: parsed !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { follows: ['library', 'settings.scripts'] },
  }).data;

  return useMemo(() => {
    if (!parsed || !advice) return parsed;
    return {
      ...parsed,
      findings: [
        ...parsed.findings,
        ...withLines(text, carryOver(advice.hints, advice.text, text)),
      ],
    };
  }, [parsed, advice, text]);
}

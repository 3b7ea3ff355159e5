import { say } from '../messages/say.ts';
import {
  changeText,
  countsText,
  layersText,
  signed,
  tokensText,
  type StackComparison,
} from './comparison.ts';
import { countChanges, type FileChange } from './file-changes.ts';

export const REPORT_FORMATS = ['markdown', 'html'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportFile extends FileChange {
  /** The lines of a unified diff. */
  diff?: string[];
  /** Why there is no diff. */
  note?: string;
}

/** What a report says, as plain text that each format escapes in its own way. */
export interface Report {
  title: string;
  summary: string[];
  problems: string[];
  table: { columns: string[]; rows: string[][] };
  skills: { name: string; files: { caption: string; diff: string[] }[] }[];
}

/** `diffs` has the files of those skills, by name, whose lines are shown. */
export function reportOf(
  comparison: StackComparison,
  diffs: ReadonlyMap<string, ReportFile[]>,
): Report {
  const { before, after, changes, problems } = comparison;
  return {
    title: `Skills: ${before.name} → ${after.name}`,
    summary: [
      `${say(countsText(countChanges(changes)))}. Skills that an agent gets: ${before.skills} → ${after.skills}.`,
      `${say(tokensText(comparison))}.`,
      ...(diffs.size < changes.length
        ? [`The lines that differ are shown for the first ${diffs.size} skills.`]
        : []),
    ],
    problems: problems.map(({ path, message }) => `${path}: ${say(message)}`),
    table: {
      columns: ['Skill', 'Change', 'Layer', 'Files', 'Tokens'],
      rows: changes.map((change) => [
        change.name,
        changeText(change),
        layersText(change),
        String(change.files.length),
        signed((change.after?.tokens ?? 0) - (change.before?.tokens ?? 0)),
      ]),
    },
    skills: changes.map(({ name, files }) => ({
      name,
      files: (diffs.get(name) ?? files).map(({ path, change, note, diff = [] }: ReportFile) => ({
        caption: `${path} (${[change, note].filter(Boolean).join('; ')})`,
        diff,
      })),
    })),
  };
}

import type { AttentionFinding, Note } from '../../../shared/attention/finding.ts';
import { failureMessage } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { Problem } from '../../../shared/skill/problem.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Resolution } from '../../../shared/stack/precedence.ts';
import { asError } from '../backends/index.ts';
import { problemsOfCopy, type StackView } from '../library/index.ts';
import { isConflictCopy } from '../loaders/index.ts';
import type { ConflictCopies, Overrides } from '../overrides/index.ts';
import type { Updates } from '../updates/index.ts';
import { makeFinding, subjectOf } from './make-finding.ts';

// What the scan and the other features have found already, as findings.

const toNote = ({ code, message: said, line, fix }: Problem): Note => ({
  key: code,
  message: said,
  line,
  hasFix: fix !== undefined,
});

export function layerProblems({ layers }: StackView): AttentionFinding[] {
  return layers.flatMap(({ layer, problems }) =>
    problems
      .filter(({ severity }) => severity !== 'hint')
      .map(({ code, path, severity, message: said }) => ({
        ...makeFinding('layer', said, [], [layer.name, code, path].join('\n')),
        severity,
        place: { layer: layer.name, path, code },
      })),
  );
}

function broken(
  view: StackView,
  { winner, copies }: Resolution,
  copy: SkillCopy,
): AttentionFinding {
  const { name, layer } = copy;
  const said = winner
    ? message(
        copies.indexOf(winner) < copies.indexOf(copy)
          ? 'attention.broken.taken-over'
          : 'attention.broken.overridden',
        { name, layer, winner: winner.layer },
      )
    : message('attention.broken', { name });
  const errors = copy.problems.filter(({ severity }) => severity === 'error');
  const found = makeFinding('broken', said, [subjectOf(view, copy, errors.map(toNote))]);
  return winner ? { ...found, severity: 'warning' } : found;
}

export function skillProblems(view: StackView): AttentionFinding[] {
  // Only there can a conflict copy be merged. Elsewhere it is a copy that does not load.
  const inFolders = new Set(
    view.stack.layers.flatMap(({ name, source }) => (source.kind === 'folder' ? name : [])),
  );
  const onLists = new Set(view.listProblems.map(({ path }) => path));
  const isFaulty = ({ problems, path }: SkillCopy): boolean =>
    problems.length > 0 || onLists.has(path);
  const withFaults = view.resolutions.filter(({ copies }) => copies.some(isFaulty));
  return withFaults.flatMap((resolution) => {
    const { name, copies } = resolution;
    const faulty = copies.filter(isFaulty);
    // A misspelling on the allow list is what hides its skill, so that counts even then.
    const counted = faulty.filter(({ path }) => onLists.has(path) || !view.hiddenBy(name));
    const warned = counted.flatMap((copy) => {
      const warnings = problemsOfCopy(view, copy).filter(({ severity }) => severity === 'warning');
      return copy.fields && warnings.length > 0 ? subjectOf(view, copy, warnings.map(toNote)) : [];
    });
    return [
      ...counted
        .filter((copy) => !copy.fields && !(isConflictCopy(copy) && inFolders.has(copy.layer)))
        .map((copy) => broken(view, resolution, copy)),
      ...(warned.length > 0
        ? [makeFinding('warning', message('attention.warning', { name }), warned)]
        : []),
    ];
  });
}

/** Somebody's edits wait in these, so they count for a skill that is switched off too. */
export async function conflictFindings(
  view: StackView,
  conflictCopies: ConflictCopies,
): Promise<AttentionFinding[]> {
  return (await conflictCopies.in(view)).map(({ skill: name, path, layer, copyName }) =>
    makeFinding(
      'conflict-copy',
      message('attention.conflict-copy', { name, copy: copyName }),
      [subjectOf(view, { name, path, layer })],
      copyName,
    ),
  );
}

export async function staleOverrides(
  view: StackView,
  overrides: Overrides,
): Promise<AttentionFinding[]> {
  return (await overrides.outOfDateIn(view))
    .filter(({ name }) => !view.hiddenBy(name))
    .map((override) => {
      const { name, layer, below, changesBelow } = override;
      const notes = changesBelow.map(({ path, change }) => ({
        key: path,
        message: message('attention.changed-below', { path, change, layer: below.layer }),
      }));
      return makeFinding(
        'stale-override',
        message('attention.stale-override', { name, layer, below: below.layer }),
        [subjectOf(view, override, notes)],
      );
    });
}

/** Those that earlier checks found. No source is asked. */
export async function knownUpdates(
  view: StackView,
  { updates, hasDatabase }: { updates: Updates; hasDatabase: () => boolean },
): Promise<AttentionFinding[]> {
  if (!hasDatabase()) return [];
  // If data.db is unusable, the app says so elsewhere, and the rest is still listed.
  const available = await updates.available(view.stack).catch(asError);
  return (available instanceof Error ? [] : available)
    .filter(({ name }) => !view.hiddenBy(name))
    .map((update) => {
      const { name, source, latestFiles: key = '', conflicts, blocked } = update;
      const said = [
        blocked
          ? failureMessage(blocked)
          : message('attention.update-from', { source: source.address, conflicts }),
        // Update all does not stop for these, so the list shows them first.
        ...update.notes.map(({ file, message: note }) =>
          file ? message('attention.update-note', { file, note }) : note,
        ),
      ];
      const notes = said.map((text) => ({ key, message: text }));
      return makeFinding('update', message('attention.update', { name }), [
        subjectOf(view, update, notes),
      ]);
    });
}

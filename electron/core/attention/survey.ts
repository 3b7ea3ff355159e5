import { createCopyIndex } from '../../../shared/attention/copies.ts';
import { isLeftAsItIs } from '../../../shared/attention/dismissal.ts';
import { KINDS, type AttentionFinding } from '../../../shared/attention/finding.ts';
import { message } from '../../../shared/messages/message.ts';
import { compareText, visibleWinners } from '../../../shared/stack/precedence.ts';
import { attempt } from '../backends/index.ts';
import type { Curation } from '../curation/index.ts';
import type { Descriptions } from '../editor/index.ts';
import type { Foundation } from '../foundation.ts';
import type { StackView } from '../library/index.ts';
import type { ConflictCopies, Overrides } from '../overrides/index.ts';
import { createPacer } from '../storage/index.ts';
import type { Updates } from '../updates/index.ts';
import { alikeSkills, type Indexes } from './alike-skills.ts';
import type { DismissalStore } from './dismissal-store.ts';
import {
  conflictFindings,
  knownUpdates,
  layerProblems,
  skillProblems,
  staleOverrides,
} from './known-problems.ts';
import { makeFinding, subjectOf } from './make-finding.ts';
import { createMissingFileFinder } from './missing-files.ts';
import type { Profile } from './profile.ts';
import type { Profiles } from './profiles.ts';

export interface Sources extends Foundation {
  curation: Curation;
  overrides: Overrides;
  conflictCopies: ConflictCopies;
  updates: Updates;
  descriptions: Descriptions;
  dismissals: DismissalStore;
}

export interface Surveyor {
  /** Every finding, most urgent first. The answer is kept until something may have changed. */
  findings(view: StackView): Promise<AttentionFinding[]>;
  /** The indexes stay in line with `view` while `job` runs. */
  compare<Result>(
    view: StackView,
    job: (indexes: Indexes, profiles: ReadonlyMap<string, Profile>) => Promise<Result> | Result,
  ): Promise<Result>;
}

/** After one of these, a finding may differ though the scan does not. */
const TOPICS = new Set(['library', 'authoring', 'updates', 'attention']);

const inOrder = (left: AttentionFinding, right: AttentionFinding): number =>
  KINDS.indexOf(left.kind) - KINDS.indexOf(right.kind) ||
  Number(right.severity === 'error') - Number(left.severity === 'error') ||
  compareText(left.skills[0]?.name ?? '', right.skills[0]?.name ?? '') ||
  compareText(left.id, right.id);

/** No topic tells of another process's check or dismissal, but this number changes with its commits. */
function othersWrites({ database, hasDatabase }: Foundation): unknown {
  if (!hasDatabase()) return null;
  // If data.db is unusable, the app says so elsewhere.
  const version = attempt(() => database().pragma('data_version', { simple: true }));
  return version instanceof Error ? null : version;
}

/** It does nothing until it is asked, and then only what the changes since last time call for. */
export function createSurveyor(sources: Sources, profiles: Profiles): Surveyor {
  const copies = createCopyIndex();
  const findMissingFiles = createMissingFileFinder(sources);
  let queue: Promise<unknown> = Promise.resolve();
  let latest:
    { view: StackView; version: unknown; findings: Promise<AttentionFinding[]> } | undefined;
  sources.onClose(
    sources.topics.subscribe((topic) => {
      if (TOPICS.has(topic)) latest = undefined;
    }),
  );
  sources.onClose(sources.library.onCopiesTouched(() => (latest = undefined)));
  sources.onClose(() => queue);

  async function update(view: StackView): Promise<ReadonlyMap<string, Profile>> {
    const winners = visibleWinners(view);
    const known = await profiles.of(view, winners);
    const pace = createPacer();
    const gone = new Set(copies.items.keys());
    for (const { name, path, fields } of winners) {
      const profile = known.get(path);
      // Unwritten instructions are all alike, and make no skill a copy.
      if (!profile || (profile.stub && profile.stub.reason !== 'description')) continue;
      gone.delete(name);
      const { digest, sample } = profile;
      const before = copies.items.get(name);
      if (before?.digest === digest && before.description === fields.description) continue;
      copies.set({ name, description: fields.description, digest, sample });
      await pace();
    }
    for (const name of gone) {
      copies.delete(name);
      await pace();
    }
    return known;
  }

  const compare: Surveyor['compare'] = (view, job) => {
    const result = queue.then(async () => {
      const known = await update(view);
      return sources.descriptions.use(view, (descriptions) => job({ copies, descriptions }, known));
    });
    queue = Promise.allSettled([result]);
    return result;
  };

  async function unfinished(
    view: StackView,
    known: ReadonlyMap<string, Profile>,
  ): Promise<AttentionFinding[]> {
    const pace = createPacer();
    await pace();
    const found: AttentionFinding[] = [];
    for (const copy of visibleWinners(view)) {
      const { name } = copy;
      const profile = known.get(copy.path);
      if (profile?.stub) {
        const { reason, quote } = profile.stub;
        const note = { key: reason, message: message(`attention.stub.${reason}`, { quote }) };
        found.push(
          makeFinding('stub', message('attention.stub', { name }), [subjectOf(view, copy, [note])]),
        );
      }
      if (!profile?.mentions.length) continue;
      const notes = await findMissingFiles(view, copy, profile);
      const said = message('attention.missing-file', { name, count: notes.length });
      if (notes.length > 0)
        found.push(makeFinding('missing-file', said, [subjectOf(view, copy, notes)]));
      await pace();
    }
    return found;
  }

  async function survey(view: StackView): Promise<AttentionFinding[]> {
    const dismissals = sources.dismissals.all();
    const { alike, own } = await compare(view, async (indexes, known) => ({
      alike: await alikeSkills(view, indexes, dismissals),
      own: await unfinished(view, known),
    }));
    const open = [...own, ...skillProblems(view), ...(await knownUpdates(view, sources))].filter(
      ({ kind, skills }) =>
        !skills.every(({ name, notes }) => isLeftAsItIs(dismissals.get(name), kind, notes)),
    );
    return [
      ...layerProblems(view),
      ...alike,
      ...open,
      ...(await conflictFindings(view, sources.conflictCopies)),
      ...(await staleOverrides(view, sources.overrides)),
    ].sort(inOrder);
  }

  return {
    compare,
    findings(view) {
      const version = othersWrites(sources);
      if (latest?.view === view && latest.version === version) return latest.findings;
      const findings = survey(view);
      latest = { view, version, findings };
      findings.catch(() => {
        if (latest?.findings === findings) latest = undefined;
      });
      return findings;
    },
  };
}

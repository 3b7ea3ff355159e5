import { basename, dirname, join } from 'node:path';
import { allKeys, changeBetween, type FileChange } from '../../../shared/compare/file-changes.ts';
import { userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import { SKILL_FILE, type SkillCopy } from '../../../shared/skill/skill.ts';
import { isLoadable } from '../../../shared/stack/precedence.ts';
import { isReadOnly } from '../../../shared/stack/stack.ts';
import { versionOfBytes } from '../compare/index.ts';
import { skillAt, type SkillRef } from '../curation/index.ts';
import type { StackView } from '../library/index.ts';
import { replaceRecord, type Done } from '../operations/index.ts';
import {
  inside,
  isSkillFileName,
  listSkillFiles,
  NOTES_FOLDER,
  readWhole,
  realLocationOf,
} from '../skill-files/index.ts';
import { createPacer, hashOf, pathWithin, realPathOf } from '../storage/index.ts';
import type { Sources } from './survey.ts';

/** Why a skill is switched off, and not moved to the trash. */
export type Staying = 'read-only' | 'copy-below' | 'holds-others' | 'other-stack';

interface Leaving {
  name: string;
  path: string;
  layer: string;
  stays: Staying | null;
  /** What it has that the kept skill lacks (`added`), or has in another form. Its name does not count. */
  differences: FileChange[];
}

export interface KeepPlan {
  name: string;
  others: Leaving[];
  /** Stands for all that the plan says, and for every file that it compared. */
  token: string;
}

/** What a SKILL.md says, apart from the skill's name. */
function withoutName(bytes: Uint8Array): string {
  const { fields, text, bodyStart } = parseSkillFile(bytes, { folderName: '' });
  if (!fields) return text;
  const comments = text.slice(0, bodyStart).match(/(?<=^|\s)#.*/gm);
  const instructions = text.slice(bodyStart).replace(/\r\n?/g, '\n').trim();
  return JSON.stringify([{ ...fields, name: '' }, comments, instructions]);
}

/** Every file counts, secrets and conflict copies too, since all of them go with the folder. */
async function readFiles(
  skill: SkillRef,
): Promise<{ files: Map<string, string>; linksTo: string[] }> {
  const listing = await listSkillFiles(skill.folder, 'history', {
    skip: (path) => path === NOTES_FOLDER,
  });
  const files = new Map<string, string>();
  for (const { path } of listing.files) {
    const bytes = await readWhole(inside(skill.folder, path));
    if (isSkillFileName(path)) files.set(SKILL_FILE, hashOf(withoutName(bytes)));
    else files.set(path.normalize(), versionOfBytes(bytes).fingerprint);
  }
  const root = realLocationOf(skill.folder);
  // A SKILL.md that is a link is listed as a file, wherever it leads.
  const linksTo = [...listing.outsideLinks, skill.fileName].map((path) =>
    realPathOf(join(root, path)),
  );
  // What was not read can never pass for the same in both.
  const { notDownloaded, unreadableNames, outsideLinks, installed } = listing;
  const history = installed.filter((path) => path.endsWith('.git'));
  for (const path of [...notDownloaded, ...unreadableNames, ...outsideLinks, ...history])
    files.set(path, join(root, path));
  return { files, linksTo };
}

function whyItStays(
  view: StackView,
  { name, layer, folder }: SkillRef,
  keptLinks: readonly string[],
): Staying | null {
  if (isReadOnly(layer)) return 'read-only';
  if ((view.find(name)?.copies.filter(isLoadable).length ?? 0) > 1) return 'copy-below';
  const root = realLocationOf(folder);
  const isInside = (path: string | undefined): boolean =>
    path !== undefined && path !== root && path.startsWith(root) && pathWithin(root, path) !== null;
  const holdsOthers =
    folder.path === '' ||
    keptLinks.some((path) => path === root || isInside(path)) ||
    view.layers.some(({ copies }) => copies.some(({ realFolder }) => isInside(realFolder)));
  return holdsOthers ? 'holds-others' : null;
}

/** Whether some stack gives its agents the `leaving` skill, and not the one that is kept. */
function isOnlyOneIn(views: readonly StackView[], leaving: SkillRef, kept: SkillRef): boolean {
  const folder = realLocationOf(leaving.folder);
  return views.some((view) => {
    const given = ({ name }: SkillRef): SkillCopy | null | undefined =>
      view.hiddenBy(name) ? null : view.find(name)?.winner;
    const copy = given(leaving);
    return copy && !given(kept) && (copy.realFolder ?? dirname(copy.path)) === folder;
  });
}

/** What keeping the skill at `path`, and not the `others`, would do. */
export async function planKeep(
  { library, stacks }: Sources,
  path: string,
  others: readonly string[],
): Promise<KeepPlan> {
  const kept = await skillAt(library, path);
  const { files: keptFiles, linksTo } = await readFiles(kept);
  const views = await Promise.all(stacks.list().map((stack) => library.view(stack)));
  const pace = createPacer();
  const leaving: Leaving[] = [];
  const seen = [[...keptFiles]];
  for (const other of new Set(others)) {
    const skill = await skillAt(library, other);
    const view = await library.view();
    const wins = ({ name }: SkillRef, at: string): boolean =>
      view.find(name)?.winner?.path === at && !view.hiddenBy(name);
    // Otherwise two windows, each keeping another of the two, would leave the user with neither.
    if (other === path || !wins(kept, path) || !wins(skill, other)) throw userError('finding-gone');
    const { files } = await readFiles(skill);
    seen.push([...files]);
    leaving.push({
      name: skill.name,
      path: other,
      layer: skill.layer.name,
      stays:
        whyItStays(view, skill, linksTo) ??
        (isOnlyOneIn(views, skill, kept) ? 'other-stack' : null),
      differences: allKeys(files, files).flatMap((file) => {
        const change = changeBetween(keptFiles.get(file), files.get(file));
        return change ? { path: file, change } : [];
      }),
    });
    await pace();
  }
  return { name: kept.name, others: leaving, token: hashOf(JSON.stringify([leaving, seen])) };
}

/** Carries out a plan as one change, unless anything differs from what the plan with this token said. */
export function keepOne(
  sources: Sources,
  { path, others, token }: { path: string; others: readonly string[]; token: string },
  signal?: AbortSignal,
): Promise<Done<void>> {
  return sources.curation.change(
    async (steps, change) => {
      const plan = await planKeep(sources, path, others);
      if (plan.token !== token) throw userError('changed-on-disk.before-keeping');
      const title = message('change.kept-one', {
        name: plan.name,
        count: plan.others.length,
        other: plan.others[0]?.name ?? '',
      });
      steps.describe(title);
      await steps.eachPart(plan.others, title, async (other) =>
        other.stays
          ? sources.stackChanges.switchOffIn(change, other.name)
          : steps.trash(other.path),
      );
      const trashed = plan.others
        .filter(({ stays }) => !stays)
        .map(({ name, path }) => ({ name: name.normalize(), folder: basename(dirname(path)) }));
      const key = plan.name.normalize();
      for (const kind of sources.operations.belongings())
        if (kind.inherit) replaceRecord(change, kind, key, kind.inherit(kind.get(key), trashed));
    },
    { signal },
  );
}

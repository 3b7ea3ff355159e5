import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { Answers, Question } from '../../../shared/pack/adapt-skill.ts';
import { plainName } from '../../../shared/pack/packed-name.ts';
import { stepsAfterPacking, type PackStep } from '../../../shared/pack/steps.ts';
import {
  isUploader,
  PACK_RULES,
  RESERVED_BY_CLAUDE,
  UPLOADER_NAMES,
  type PackTarget,
} from '../../../shared/pack/targets.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Foundation } from '../foundation.ts';
import type { StackView } from '../library/index.ts';
import type { Job } from '../operations/index.ts';
import { hashOf, pathWithin, realPathOf, resolveUserPath } from '../storage/index.ts';
import { copiesToPack } from './choose-copies.ts';
import { compareWith, type PackState } from './compare-with-last.ts';
import { readMarketplaceNote } from './marketplace-folder.ts';
import { isReady, marketplaceOutput, pluginOutput, uploadsOutput, type Output } from './outputs.ts';
import { readMemory, remember, type LastPack, type PackMemory } from './pack-memory.ts';
import { PLUGINS_FOLDER } from './plugin-files.ts';
import { prepareSkills, type PreparedSkill } from './prepare-skills.ts';

export interface PackRequest {
  target: PackTarget;
  /** Default: where it was last packed to, or else a place among the downloads. */
  out?: string | undefined;
  /** Default: the active one. */
  stack?: Stack | undefined;
  /** For an uploader: only these skills, with the rest of the last pack left as it is. */
  only?: readonly string[] | undefined;
  leftOut?: readonly string[] | undefined;
  /** They are remembered for as long as the text that they replace stays the same. */
  answers?: readonly (Answers & { skill: string })[] | undefined;
  includesSecret?: ((skill: string, file: string) => boolean) | undefined;
  /** A plugin's. By default they stay as they were. */
  name?: string | undefined;
  owner?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface PackedSkill extends Pick<
  PreparedSkill,
  'packedAs' | 'changes' | 'warnings' | 'problems' | 'questions'
> {
  name: string;
  /** Its ZIP, or its SKILL.md in a marketplace. Null if it is not packed. */
  path: string | null;
  /** The SKILL.md that it is made from. */
  source: string;
  state: PackState;
}

export interface PackReport {
  out: string;
  plugin: LastPack['plugin'];
  skills: PackedSkill[];
  /** The names in the last pack that are not in this one. */
  removed: string[];
  /** The files of secrets in all the skills, chosen or not. */
  secrets: { skill: string; file: string }[];
  steps: PackStep[];
}

/** How the active stack stands beside its last pack. */
export interface PackStatus extends Pick<LastPack, 'out' | 'at' | 'plugin' | 'news'> {
  counts: Record<PackState | 'removed', number>;
}

export interface Pack {
  plan(request: PackRequest): Promise<PackReport>;
  apply(request: PackRequest): Promise<PackReport>;
  /** Null if the active stack was never packed for this target. */
  status(target: PackTarget, signal?: AbortSignal): Promise<PackStatus | null>;
  /** What was chosen the last time, or else the defaults. */
  choices(target: PackTarget): { out: string; name: string; owner: string; leftOut: string[] };
}

const answerKey = ({ name, fields }: SkillCopy, field: Question['field']): string =>
  hashOf(JSON.stringify([field, field === 'name' ? name : fields?.description]));

function refuseUnreadable({ layers }: StackView): void {
  for (const { layer, problems } of layers) {
    const cause = problems.find(({ severity }) => severity === 'error')?.message;
    if (cause) throw userError('layer-unreadable.pack', { layer: layer.name, cause });
  }
}

/** A plugin is replaced whole, so colleagues would lose a skill that is only not downloaded here. */
function refuseIncomplete(skills: readonly PreparedSkill[]): void {
  for (const { copy, unread: reason } of skills)
    if (reason) throw userError('pack-incomplete', { name: copy.name, reason });
  if (!skills.some(isReady)) throw userError('pack-empty');
}

/** A ZIP in a skill would be packed the next time, and a marketplace's skills in a layer would be found. */
function refuseOverlap({ layers }: StackView, target: PackTarget, out: string): void {
  const written = realPathOf(target === 'marketplace' ? join(out, PLUGINS_FOLDER) : out);
  for (const { backend, copies } of layers.filter(
    (layer) => layer.backend.realPath !== undefined,
  )) {
    const roots = target === 'marketplace' ? [realPathOf(backend.locate(''))] : [];
    const folder =
      roots.find((root) => pathWithin(written, root) !== null) ??
      [...roots, ...copies.flatMap(({ realFolder }) => realFolder ?? [])].find(
        (around) => pathWithin(around, written) !== null,
      );
    if (folder) throw userError('overlap.pack', { out, folder });
  }
}

export function createPack({
  library,
  stacks,
  operations,
  topics,
  dataFolder,
  homeFolder,
}: Foundation): Pack {
  /** What a stack's packs are remembered under. */
  const keyOf = (stack: Stack, out = ''): string =>
    stacks.list().some(({ id }) => id === stack.id) ? stack.id : out;
  const lastPack = (memory: PackMemory, target: PackTarget, key: string): LastPack | undefined =>
    memory.packs.find((pack) => pack.target === target && pack.of === key);

  function choicesFor(target: PackTarget, stack: Stack, memory: PackMemory, given?: string) {
    const last = lastPack(memory, target, keyOf(stack, given));
    const place = given ?? last?.out;
    const known = (target === 'marketplace' && place && readMarketplaceNote(place)) || last?.plugin;
    const title = stack.id === 'command-line' ? stack.layers.at(-1)?.name : stack.name;
    const name = known?.name ?? (plainName(title ?? '', RESERVED_BY_CLAUDE) || 'skills');
    const downloads = join(homeFolder, 'Downloads');
    const fileName = isUploader(target)
      ? `${name}-${UPLOADER_NAMES[target].replace('.ai', '').toLowerCase()}`
      : `${name}-${target === 'plugin' ? 'plugin.zip' : 'marketplace'}`;
    const out = place ?? join(existsSync(downloads) ? downloads : homeFolder, fileName);
    return { last, out, name, owner: known?.owner };
  }

  async function prepare(
    view: StackView,
    request: PackRequest,
    memory: PackMemory,
    last: LastPack | undefined,
    job: Job,
  ) {
    refuseUnreadable(view);
    const [only, leftOut] = [request.only && new Set(request.only), new Set(request.leftOut)];
    const copies = copiesToPack(view, last).filter(
      ({ name }) => (only?.has(name) ?? true) && !leftOut.has(name),
    );
    const remembered = new Map(memory.answers);
    const answerFor = (copy: SkillCopy, field: Question['field']): string | undefined =>
      request.answers?.findLast(
        (given) => given.skill === copy.name && given[field] !== undefined,
      )?.[field] ?? remembered.get(answerKey(copy, field));
    const folders = new Map(
      last?.skills.map(({ name, source }) => [name, basename(dirname(source))]),
    );
    return prepareSkills(
      view,
      copies,
      {
        rules: PACK_RULES[request.target],
        includesSecret: request.includesSecret ?? (() => false),
        formerFolder: (skill) => folders.get(skill),
        answersFor: (copy) => ({
          name: answerFor(copy, 'name'),
          description: answerFor(copy, 'description'),
        }),
      },
      job,
    );
  }

  async function outputFor(
    { target, ...request }: PackRequest,
    chosen: ReturnType<typeof choicesFor>,
    skills: readonly PreparedSkill[],
    memory: PackMemory,
  ): Promise<Output> {
    if (isUploader(target)) return uploadsOutput(chosen.out, skills);
    const name = request.name ?? chosen.name;
    if (name === '' || name !== plainName(name, RESERVED_BY_CLAUDE))
      throw userError('usage.plugin-name');
    const details = {
      name,
      owner: request.owner?.trim() || (chosen.owner ?? name),
      earlier: memory.packs.flatMap(({ plugin }) => (plugin?.name === name ? plugin : [])),
    };
    return (target === 'plugin' ? pluginOutput : marketplaceOutput)(chosen.out, skills, details);
  }

  async function makePlan(request: PackRequest, job: Job) {
    const { target, out: typed } = request;
    if (typed?.trim() === '') throw userError('usage.no-pack-place');
    const view = await library.view(request.stack);
    const memory = readMemory(dataFolder);
    const chosen = choicesFor(
      target,
      view.stack,
      memory,
      typed && resolveUserPath(typed, homeFolder),
    );
    const { out, last } = chosen;
    refuseOverlap(view, target, out);
    operations.gate.checkPath(out);

    const skills = await prepare(view, request, memory, last, job);
    const output = await outputFor(request, chosen, skills, memory);
    const { stateOf, removed, now } = compareWith(last, skills, request);
    const { plugin } = output;
    const secrets = skills.flatMap(({ copy, secrets: files }) =>
      files.map((file) => ({ skill: copy.name, file })),
    );
    const report: PackReport = {
      out,
      plugin,
      removed,
      secrets,
      steps: stepsAfterPacking(target, out, plugin?.name),
      skills: skills.map((skill) => {
        const { copy, files: _, secrets: _secrets, unread: _unread, ...notes } = skill;
        const path = isReady(skill) ? output.pathOf(skill) : null;
        return { name: copy.name, path, source: copy.path, state: stateOf(skill), ...notes };
      }),
    };
    const packed = report.skills
      .filter(({ state }) => state === 'new' || state === 'changed')
      .map(({ packedAs }) => packedAs);
    const record: LastPack = {
      target,
      of: keyOf(view.stack, out),
      out,
      at: Date.now(),
      plugin,
      leftOut: [...((request.only ? undefined : request.leftOut) ?? last?.leftOut ?? [])],
      secrets: secrets.filter(({ skill, file }) => request.includesSecret?.(skill, file)),
      news: last && packed.length + removed.length === 0 ? last.news : { packed, removed },
      skills: now,
    };
    return { report, record, output, skills };
  }

  return {
    plan: (request) =>
      operations.run(
        { kind: 'export', signal: request.signal },
        async (job) => (await makePlan(request, job)).report,
      ),

    async apply(request) {
      const { result } = await operations.change(
        async (change) => {
          // Another process may have changed the skills since the last scan.
          await library.refresh();
          const { report, record, output, skills } = await makePlan(request, change);
          if (output.plugin) refuseIncomplete(skills);
          change.describe(message('change.packed', { out: report.out }));
          await output.write(change, report.removed);
          const answers = skills.flatMap(({ copy, questions }) =>
            questions.flatMap(({ field, answer }): [string, string][] =>
              answer === undefined ? [] : [[answerKey(copy, field), answer]],
            ),
          );
          remember(dataFolder, record, answers);
          return report;
        },
        { kind: 'export', signal: request.signal },
      );
      topics.announce('pack');
      return result;
    },

    async status(target, signal) {
      const memory = readMemory(dataFolder);
      const last = lastPack(memory, target, stacks.active().id);
      if (!last) return null;
      const { out, at, leftOut, secrets, plugin, news } = last;
      const request: PackRequest = {
        target,
        leftOut,
        includesSecret: (skill, file) =>
          secrets.some((sent) => sent.skill === skill && sent.file === file),
      };
      const skills = await operations.run({ kind: 'library', signal }, async (job) =>
        prepare(await library.view(), request, memory, last, { ...job, report: () => undefined }),
      );
      const { stateOf, removed } = compareWith(last, skills, request);
      const counts = { new: 0, changed: 0, unchanged: 0, held: 0 };
      for (const skill of skills) counts[stateOf(skill)]++;
      return { out, at, plugin, news, counts: { ...counts, removed: removed.length } };
    },

    choices(target) {
      const { last, out, name, owner } = choicesFor(
        target,
        stacks.active(),
        readMemory(dataFolder),
      );
      return { out, name, owner: owner ?? '', leftOut: last?.leftOut ?? [] };
    },
  };
}

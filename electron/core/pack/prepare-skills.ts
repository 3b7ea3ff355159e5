import { explainError, userError } from '../../../shared/errors.ts';
import { listOf, message, verbatim, type Message } from '../../../shared/messages/message.ts';
import {
  checkFiles,
  isRefusedManifest,
  noteOnRenamed,
  renameInnerSkillFiles,
} from '../../../shared/pack/adapt-files.ts';
import { adaptSkill, type AdaptedSkill, type Answers } from '../../../shared/pack/adapt-skill.ts';
import { respelledName } from '../../../shared/pack/packed-name.ts';
import type { PackRules } from '../../../shared/pack/targets.ts';
import { SKILL_FILE, type SkillCopy } from '../../../shared/skill/skill.ts';
import { decodeText, encodeText } from '../../../shared/skill/text-file.ts';
import { compareText, faultOf, isUnavailable } from '../../../shared/stack/precedence.ts';
import { lastSegment } from '../backends/index.ts';
import {
  createBrokenCopies,
  standInWarning,
  type LayerView,
  type StackView,
} from '../library/index.ts';
import { parseContext, withheldFrom } from '../loaders/index.ts';
import type { Job } from '../operations/index.ts';
import { inside, listSkillFiles, locationOf, readWhole, type Place } from '../skill-files/index.ts';
import { createPacer, hashOf } from '../storage/index.ts';

/** A file as it goes into a pack. Its bytes are read when they are written. */
export interface PackedFile {
  path: string;
  hash: string;
  size: number;
  executable: boolean;
  read(): Promise<Uint8Array>;
}

export interface PreparedSkill extends Omit<AdaptedSkill, 'name' | 'text'> {
  copy: SkillCopy;
  packedAs: string;
  /** Its files of secrets, chosen or not. */
  secrets: string[];
  /** Empty while it has problems. */
  files: PackedFile[];
  /** Why its files cannot be read for now. */
  unread?: Message;
}

export interface Choices {
  rules: PackRules;
  answersFor(copy: SkillCopy): Answers;
  includesSecret(skill: string, file: string): boolean;
  /** The name of the folder that a skill was last packed from. */
  formerFolder(skill: string): string | undefined;
}

export function fileOf(path: string, bytes: Uint8Array): PackedFile {
  return {
    path,
    hash: hashOf(bytes),
    size: bytes.length,
    executable: false,
    read: () => Promise.resolve(bytes),
  };
}

export const under = (folder: string, files: readonly PackedFile[]): PackedFile[] =>
  files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

/** Unlike a skill's digest, it counts the executable bit, which an archive carries. */
export function digestOfPacked(files: readonly PackedFile[]): string {
  const sorted = files.toSorted((left, right) => compareText(left.path, right.path));
  return hashOf(
    JSON.stringify(
      sorted.map(({ path, hash, executable }) => [path.normalize(), hash, executable]),
    ),
  );
}

async function readUnchanged(file: Place, hash: string): Promise<Uint8Array> {
  const bytes = await readWhole(file);
  if (hashOf(bytes) !== hash) throw userError('changed-on-disk', { path: locationOf(file) });
  return bytes;
}

async function prepareSkill(
  { backend, copies }: LayerView,
  copy: SkillCopy,
  choices: Choices,
  isTaken: (name: string) => boolean,
): Promise<PreparedSkill> {
  if (!copy.fields) {
    const fault = faultOf(copy) ?? verbatim('');
    return isUnavailable(copy)
      ? unreadable(copy, fault)
      : unpackable(copy, message('pack-broken', { fault }));
  }
  const { rules } = choices;
  const folder = { backend, path: copy.folder };
  const fileName = lastSegment(copy.file);
  const { name, text, ...notes } = adaptSkill(
    decodeText(await readWhole(inside(folder, fileName))),
    parseContext(backend, copy),
    rules,
    { answers: choices.answersFor(copy), isTaken },
  );

  const skip = withheldFrom(copy, copies);
  const plain = await listSkillFiles(folder, 'share', { skip });
  const includesSecret = (file: string): boolean => choices.includesSecret(copy.name, file);
  const listing = plain.secrets.some(includesSecret)
    ? await listSkillFiles(folder, 'share', { skip, includesSecret })
    : plain;
  const manifests = listing.files.filter(({ path }) => isRefusedManifest(path, rules));
  const others = listing.files.filter(
    (file) => file.path !== fileName && !manifests.includes(file),
  );
  const renamed = renameInnerSkillFiles(
    others.map(({ path }) => path),
    rules,
  );
  const note = noteOnRenamed(text ?? '', renamed);
  const skillFile = fileOf(SKILL_FILE, encodeText((text ?? '') + note));
  const checked = checkFiles([skillFile, ...others], rules);

  const { changes, warnings, problems } = notes;
  if (fileName !== SKILL_FILE)
    changes.push(message('adapted.file-name', { from: fileName, to: SKILL_FILE }));
  for (const [from, to] of renamed) changes.push(message('adapted.inner-file', { from, to }));
  for (const { path } of manifests) changes.push(message('adapted.manifest', { path }));
  if (note) changes.push(message('adapted.inner-note'));
  if (listing.secrets.length > 0)
    changes.push(message('publish.secrets-left-out', { files: listOf(listing.secrets) }));
  if (listing.outsideLinks.length > 0)
    changes.push(message('publish.links-left-out', { links: listOf(listing.outsideLinks) }));
  for (const path of listing.unreadableNames) changes.push(message('left-out.name', { path }));
  warnings.push(...checked.warnings);
  problems.push(...checked.problems);

  const prepared = { ...notes, copy, packedAs: name, secrets: plain.secrets, files: [] };
  if (problems.length > 0) return prepared;
  const files = [skillFile];
  for (const { path, size, executable } of others) {
    const file = inside(folder, path);
    const hash = hashOf(await readWhole(file));
    const read = (): Promise<Uint8Array> => readUnchanged(file, hash);
    files.push({ path: renamed.get(path) ?? path, hash, size, executable, read });
  }
  return { ...prepared, files };
}

function unpackable(copy: SkillCopy, problem: Message): PreparedSkill {
  const nothing = { changes: [], warnings: [], questions: [], secrets: [], files: [] };
  return { ...nothing, copy, packedAs: copy.name, problems: [problem] };
}

const unreadable = (copy: SkillCopy, reason: Message): PreparedSkill => ({
  ...unpackable(copy, message('pack-broken.unreadable', { reason })),
  unread: reason,
});

/** Each copy as it would be packed. A name that needs no change is never given to another skill. */
export async function prepareSkills(
  view: StackView,
  copies: readonly SkillCopy[],
  choices: Choices,
  { signal, report }: Job,
): Promise<PreparedSkill[]> {
  const owners = new Map<string, string>();
  const names = view.resolutions.map(({ name }) => name).filter((name) => !view.hiddenBy(name));
  for (const name of names) {
    const packedAs = respelledName(name, choices.rules);
    if (packedAs && (packedAs === name || !owners.has(packedAs))) owners.set(packedAs, name);
  }
  const layers = new Map(view.layers.map((layer) => [layer.layer.name, layer]));
  const broken = createBrokenCopies(view.layers);
  const pace = createPacer();
  const prepared: PreparedSkill[] = [];
  for (const copy of copies) {
    signal.throwIfAborted();
    report(message('job.comparing'), prepared.length, copies.length);
    const layer = layers.get(copy.layer);
    if (!layer) continue;
    const isTaken = (name: string): boolean => (owners.get(name) ?? copy.name) !== copy.name;
    const skill = await prepareSkill(layer, copy, choices, isTaken).catch((error: unknown) =>
      unreadable(copy, explainError(error).message),
    );
    const override = copy.fields && broken.above(copy, choices.formerFolder(copy.name));
    if (override) skill.warnings.unshift(standInWarning(copy, override));
    if (!owners.has(skill.packedAs)) owners.set(skill.packedAs, copy.name);
    prepared.push(skill);
    await pace();
  }
  return prepared;
}

import { join } from 'node:path';
import { SkillstackError, userError } from '../../../shared/errors.ts';
import type { SkillSource } from '../../../shared/import-export/source.ts';
import { listOf, message, type Message } from '../../../shared/messages/message.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import type { Finding } from '../../../shared/skill/problem.ts';
import { toSkillName } from '../../../shared/skill/skill-name.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { createFilesystemBackend, lastSegment, readOne } from '../backends/index.ts';
import { folderNameFor } from '../curation/index.ts';
import { refusalToRead, RESOURCE_FOLDERS } from '../loaders/index.ts';
import {
  copySkillFiles,
  inside,
  isSkillFileName,
  listSkillFiles,
  realLocationOf,
  type ListedFile,
  type Place,
  type SkillListing,
} from '../skill-files/index.ts';
import { createSizeLimit } from './archive-entries.ts';
import { licenceIn, type Licence } from './licence.ts';
import { listLocated, listPlugin, type SourceListing } from './list-source.ts';
import { reviewSkill, type ReviewNote } from './review.ts';
import type { FoundSkill, OfferedSkill } from './search-source.ts';
import type { SourceContext } from './sources/context.ts';
import { locate, type Located } from './sources/locate.ts';

export interface StagedSkill {
  name: string;
  description: string | null;
  licence: Licence | null;
  /** Where it lies within the source. */
  subfolder: string;
  source: SkillSource;
  folder: Place;
  fileName: string;
  files: ListedFile[];
  emptyFolders: string[];
  findings: Finding[];
  review: ReviewNote[];
  /** The user's folder that it was read from, if any. */
  realSource: string | undefined;
}

export interface StagedImport {
  source: SkillSource;
  realSource: string | undefined;
  skills: StagedSkill[];
  /** The paths whose encoding an archive does not state, as they were read. */
  uncertainNames: string[];
  /** About the source as a whole, such as what looks like a skill and is not among `skills`. */
  warnings: Finding[];
}

const folderAt = (path: string): Place => ({ backend: createFilesystemBackend(path), path: '' });

const SHOWN_NAMES = 12;
const LONE_FILE: Finding = {
  code: 'lone-file',
  severity: 'warning',
  message: message('lone-file'),
};

function linkLeftOut(path: string): Finding {
  return {
    code: 'link-left-out',
    severity: 'warning',
    message: message('link-left-out', { path }),
  };
}

function notImported(reason: Message): Finding {
  return { code: 'not-imported', severity: 'warning', message: reason };
}

function encodingUnknown(path: string): Finding {
  return {
    code: 'name-encoding-unknown',
    severity: 'warning',
    message: message('name-encoding-unknown', { path }),
  };
}

function nameLeftOut(path: string): Finding {
  return {
    code: 'name-not-utf8',
    severity: 'warning',
    message: message('left-out.name', { path }),
  };
}

/** A SKILL.md at the top makes one skill of a whole collection, which may not be what was meant. */
function skillsWithin(files: ListedFile[]): Finding[] {
  const [first, ...others] = files
    .map(({ path }) => path)
    .filter((path) => path.includes('/') && isSkillFileName(lastSegment(path)))
    .filter((path) => !RESOURCE_FOLDERS.has(path.split('/')[0] ?? ''));
  if (first === undefined) return [];
  return [
    {
      code: 'holds-skills',
      severity: 'warning',
      message: message('holds-skills', { first, others: others.length }),
    },
  ];
}

async function describe(
  folder: Place,
  files: ListedFile[],
  fallbackName: string,
  maxSkillBytes: number,
): Promise<
  Pick<StagedSkill, 'name' | 'description' | 'fileName' | 'findings'> & {
    license?: string | undefined;
  }
> {
  const file =
    files.find(({ path }) => path === SKILL_FILE) ??
    files.find(({ path }) => isSkillFileName(path));
  if (!file) throw userError('no-skill-file.lost', { name: fallbackName });
  const [fileName, folderName] = [file.path, folderNameFor(fallbackName)];
  const refusal = refusalToRead(file, maxSkillBytes);
  if (refusal) return { name: folderName, description: null, fileName, findings: [refusal] };
  const bytes = await readOne(folder.backend, inside(folder, fileName).path);
  const { name } = parseSkillFile(bytes, { folderName });
  // Its problems are those that it will have in the folder that it will get.
  const { fields, findings } = parseSkillFile(bytes, { folderName: folderNameFor(name), fileName });
  return {
    name,
    description: fields?.description ?? null,
    license: fields?.license,
    fileName,
    findings,
  };
}

/** Copies what may still change into `staging`, and looks through each skill. It runs nothing. */
export async function stageSkills(
  wanted: readonly OfferedSkill[],
  staging: string,
  context: SourceContext,
): Promise<StagedSkill[]> {
  const allow = createSizeLimit('folder');
  const found: [FoundSkill, SkillListing][] = [];
  for (const offered of wanted) {
    context.signal.throwIfAborted();
    const skill = await offered.find(context);
    const listing = await listSkillFiles(skill.place, 'import');
    for (const { size } of listing.files) allow(size);
    found.push([skill, listing]);
  }

  const skills: StagedSkill[] = [];
  for (const [
    { place, subfolder, source, name, live, outsideLinks: notUnpacked, ...around },
    listing,
  ] of found) {
    const { files, emptyFolders, outsideLinks, unreadableNames } = listing;
    context.signal.throwIfAborted();
    context.report(
      message('job.reading-skill', { number: skills.length + 1, total: found.length }),
      skills.length,
      found.length,
    );
    const folder = live ? folderAt(join(staging, crypto.randomUUID())) : place;
    if (live) await copySkillFiles(place, folder, listing, context.signal);
    const { license, ...skill } = await describe(folder, files, name, context.maxSkillBytes);
    const own = license ?? (await licenceIn(folder));
    skills.push({
      ...skill,
      folder,
      files,
      emptyFolders,
      subfolder,
      source: context.encoding === undefined ? source : { ...source, encoding: context.encoding },
      licence: own
        ? { text: own, of: 'skill' }
        : around.licence
          ? { text: around.licence, of: 'source' }
          : null,
      findings: [
        ...skill.findings,
        ...[...outsideLinks, ...notUnpacked].map(linkLeftOut),
        ...unreadableNames.map(nameLeftOut),
        ...(around.isLoneFile ? [LONE_FILE] : []),
        ...(place.path === '' ? skillsWithin(files) : []),
      ],
      review: await reviewSkill(folder, files),
      realSource: live ? realLocationOf(place) : undefined,
    });
  }
  return skills;
}

function notAmong(
  wanted: string,
  listing: SourceListing,
  all: readonly { name: string }[],
): SkillstackError {
  const names = [...new Set(all.map(({ name }) => name))];
  const likely = names.filter((name) => name.includes(wanted) || wanted.includes(name));
  const lack = message('no-skills.named', {
    name: JSON.stringify(wanted),
    url: listing.source.address,
  });
  const shown = [...new Set([...likely, ...names])].slice(0, SHOWN_NAMES);
  return new SkillstackError('no-skills', lack, {
    nextStep:
      shown.length > 0
        ? message('no-skills.choose', { names: listOf(shown) })
        : message('no-skills.what-a-skill-is'),
  });
}

/** What an address names. A name that a skill declares comes before that of a folder. */
async function named(
  { skills, plugins }: Located,
  listing: SourceListing,
  staging: string,
  context: SourceContext,
): Promise<OfferedSkill[]> {
  const found = new Set<OfferedSkill>();
  for (const wanted of skills) {
    const isWanted = (name: string): boolean =>
      toSkillName(name) !== '' && toSkillName(name) === toSkillName(wanted);
    const skill =
      listing.skills.find(({ name }) => name === wanted) ??
      listing.skills.find(({ name }) => isWanted(name)) ??
      listing.skills.find(({ path }) => isWanted(lastSegment(path)));
    if (!skill) throw notAmong(wanted, listing, listing.skills);
    found.add(skill);
  }
  for (const wanted of plugins) {
    const plugin = listing.plugins.find(({ name }) => name === wanted);
    if (!plugin) throw notAmong(wanted, listing, listing.plugins);
    for (const skill of await listPlugin(plugin, listing, staging, context)) found.add(skill);
  }
  return [...found];
}

/** Nobody asked for each of the other servers that a marketplace points to, so those plugins are only named. */
function pluginsElsewhere({ plugins }: SourceListing): Message[] {
  const names = plugins.flatMap(({ name, where }) => ('folder' in where ? [] : name));
  if (names.length === 0) return [];
  return [message('not-imported.plugins', { count: names.length, first: names[0] ?? '' })];
}

/** Reads what was typed into `staging`, so that what is imported is exactly what was previewed. */
async function stageImport(
  typed: string,
  staging: string,
  context: SourceContext,
): Promise<StagedImport> {
  const located = locate(typed, context.homeFolder);
  const listing = await listLocated(located, staging, context);
  const { source, realSource, uncertainNames } = listing;
  const isWhole = located.skills.length + located.plugins.length === 0;
  const skills = isWhole ? listing.skills : await named(located, listing, staging, context);
  const passedOver = isWhole ? [...listing.passedOver, ...pluginsElsewhere(listing)] : [];
  if (skills.length === 0) {
    throw new SkillstackError('no-skills', message('no-skills.to-import'), {
      nextStep: passedOver[0] ?? message('no-skills.what-a-skill-is'),
    });
  }
  return {
    source,
    realSource,
    skills: await stageSkills(skills, staging, context),
    uncertainNames,
    warnings: [
      ...passedOver.map(notImported),
      ...(context.encoding === undefined ? uncertainNames.slice(0, 1).map(encodingUnknown) : []),
    ],
  };
}

/** Several sources as one import. */
export async function stageImports(
  [first = '', ...others]: readonly string[],
  staging: string,
  context: SourceContext,
): Promise<StagedImport> {
  const staged = await stageImport(first, staging, context);
  for (const typed of others) {
    const { skills, warnings, uncertainNames } = await stageImport(typed, staging, context);
    staged.skills.push(...skills);
    staged.warnings.push(...warnings);
    staged.uncertainNames.push(...uncertainNames);
  }
  return staged;
}

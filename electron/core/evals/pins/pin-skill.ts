import { SkillstackError } from '../../../../shared/errors.ts';
import { formatBytes, LIMITS } from '../../../../shared/limits.ts';
import type { SkillInfo } from '../../../../shared/skill/skill.ts';
import type { LoadedSkill, SkillFile, SkillLoader } from '../../loaders/index.ts';
import { digestOf } from '../../skill-files/index.ts';
import { hashOf } from '../../storage/index.ts';
import type { ContentBatch } from './content.ts';

export interface PinnedSkill extends LoadedSkill {
  files: (SkillFile & { hash: string })[];
}

/** A skill as the model can reach it, so without `evals/`, with its files put into the parcel. */
export async function copySkill(
  loader: SkillLoader,
  name: string,
  batch: Pick<ContentBatch, 'add' | 'size'>,
): Promise<PinnedSkill> {
  const skill = await loader.load(name);
  if (skill.files.reduce((size, file) => size + file.size, batch.size()) > LIMITS.archiveBytes) {
    throw new SkillstackError(
      'too-large',
      `With ${name}, the skills of this run are over the limit of ${formatBytes(LIMITS.archiveBytes)}.`,
      {
        nextStep: 'Test fewer skills at a time, or move large files out of the skill.',
      },
    );
  }
  const files: PinnedSkill['files'] = [];
  for (const file of skill.files)
    files.push({ ...file, hash: batch.add(await loader.read(name, file.path)) });
  return { ...skill, files };
}

export function contentHash({ files }: PinnedSkill): string {
  return digestOf(files);
}

/** Covers what decides triggering, and nothing that differs between computers. */
export function listingHash(skills: readonly SkillInfo[]): string {
  return hashOf(
    JSON.stringify(
      skills.map(({ name, description, manualOnly }) => [name, description, manualOnly]),
    ),
  );
}

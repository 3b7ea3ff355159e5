import { z } from 'zod';

/** The files of secrets that the user ticked. */
export const chosenSecrets = z.array(z.object({ skill: z.string(), file: z.string() })).default([]);

export function amongChosen(
  chosen: z.output<typeof chosenSecrets>,
): (skill: string, file: string) => boolean {
  return (skill, file) => chosen.some((one) => one.skill === skill && one.file === file);
}

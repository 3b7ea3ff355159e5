import { z } from 'zod';
import { LIMITS } from '../../../shared/limits.ts';

export const librarySettingsSchema = z.object({
  /** 0 turns the watcher off too: the library then changes only on Reload. */
  sweepSeconds: z.number().int().min(0).max(86_400).default(60),
  maxSkillBytes: z.number().int().min(1024).max(LIMITS.fileBytes).default(LIMITS.skillFileBytes),
});

export type LibrarySettings = z.infer<typeof librarySettingsSchema>;

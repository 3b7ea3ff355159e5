import { z } from 'zod';
import { verbatim } from '../../../shared/messages/message.ts';
import { librarySchema } from '../../../shared/playground/chat.ts';
import {
  recordedCopySchema,
  type RecordedCopy,
  type Standing,
} from '../../../shared/playground/why-not.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import {
  resolveCopies,
  type HiddenBy,
  type LoadableCopy,
} from '../../../shared/stack/precedence.ts';

/** The library as a turn found it. "Why not this one?" answers from this, whatever changed since. */
export const libraryRecordSchema = z.object({
  source: librarySchema,
  layersOff: z.array(z.string()),
  copies: z.array(recordedCopySchema),
});

export type LibraryRecord = z.infer<typeof libraryRecordSchema>;

function standingOf(
  copy: SkillCopy,
  winner: LoadableCopy | null,
  hidden: HiddenBy | null,
): Standing {
  if (!copy.fields || !winner) {
    const error = copy.problems.find(({ severity }) => severity === 'error');
    return { is: 'broken', error: error?.message ?? verbatim(''), line: error?.line };
  }
  if (hidden) return { is: hidden === 'block-list' ? 'blocked' : 'not-allowed' };
  if (copy !== winner)
    return { is: 'overridden', by: { name: winner.name, layer: winner.layer, path: winner.path } };
  return { is: copy.fields.manualOnly ? 'manual-only' : 'in-use' };
}

/** `layers` go from lowest to highest. */
export function recordCopies(
  layers: readonly (readonly SkillCopy[])[],
  hiddenBy: (name: string) => HiddenBy | null,
): RecordedCopy[] {
  return resolveCopies(layers).flatMap(({ name, copies, winner }) =>
    copies.toReversed().map((copy) => ({
      name,
      layer: copy.layer,
      path: copy.path,
      draftOf: 'draftOf' in copy ? String(copy.draftOf) : undefined,
      ...standingOf(copy, winner, hiddenBy(name)),
    })),
  );
}

export function overriddenLayers({ copies }: LibraryRecord, winnerPath: string): string[] {
  return copies.flatMap((copy) =>
    copy.is === 'overridden' && copy.by.path === winnerPath ? copy.layer : [],
  );
}

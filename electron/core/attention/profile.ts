import { createHash } from 'node:crypto';
import { sampleOf, type Wording } from '../../../shared/attention/copies.ts';
import { findStub, type Stub } from '../../../shared/attention/stubs.ts';
import { bodyLines } from '../../../shared/skill/advice/mentions.ts';
import { mentionedFiles, type FileMention } from '../../../shared/skill/advice/path-advice.ts';
import { parseSkill } from '../../../shared/skill/parse-skill.ts';
import { decodeText } from '../../../shared/skill/text-file.ts';

/** As many as the editor's advice searches. */
const SAMPLED_CHARACTERS = 500_000;
const MOST_MENTIONS = 200;

/** All that the checks need of one SKILL.md. It depends on that file alone. */
export interface Profile extends Wording {
  stub: Stub | null;
  mentions: (FileMention & { line: number })[];
}

function profileOf(text: string, templateLines: ReadonlySet<string>): Profile {
  const { fields, bodyStart } = parseSkill(text, { folderName: '' });
  const instructions = text.slice(bodyStart);
  const lines = bodyLines(text, bodyStart);
  const linesAbove = text.slice(0, bodyStart).split(/\r\n?|\n/).length - 1;
  const mentions = mentionedFiles(lines)
    .slice(0, MOST_MENTIONS)
    .map((mention) => ({
      ...mention,
      line: linesAbove + lines.findLastIndex(({ start }) => start <= mention.start) + 1,
    }));
  const stub = fields && findStub(fields, lines, templateLines);
  return {
    // The copy frees the file's text, which slices would keep alive.
    ...structuredClone({ stub, mentions }),
    digest: createHash('sha256')
      .update(instructions.normalize().trim().replace(/\s+/g, ' '))
      .digest('base64'),
    sample: sampleOf(instructions.slice(0, SAMPLED_CHARACTERS)),
  };
}

export const profilesOf = (
  files: readonly Uint8Array[],
  templateLines: ReadonlySet<string>,
): Profile[] => files.map((bytes) => profileOf(decodeText(bytes).text, templateLines));

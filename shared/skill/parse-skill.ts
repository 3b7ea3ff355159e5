import { message, type MessageId } from '../messages/message.ts';
import { checkFields } from './check-fields.ts';
import { missingField, missingFrontmatter } from './check-required.ts';
import { readFrontmatter } from './frontmatter.ts';
import {
  finding,
  mayBeDropped,
  recovered,
  tolerated,
  type Finding,
  type TextRange,
} from './problem.ts';
import { readFields } from './read-fields.ts';
import { SKILL_FILE, type SkillFields } from './skill.ts';
import { withLines } from './text-edits.ts';
import { decodeText, REPLACEMENT, type TextFile } from './text-file.ts';

export interface SkillContext {
  folderName: string;
  /** The file's name as it is spelled on disk. */
  fileName?: string;
}

export interface ParsedSkill {
  /** The declared name, or the folder's where none can be read. */
  name: string;
  /** Null when the skill does not load; `findings` then holds an error. */
  fields: SkillFields | null;
  /** Where the instructions start in the text. */
  bodyStart: number;
  /** Errors and warnings. Hints come from `adviseOnSkill`. */
  findings: Finding[];
}

/** A scan keeps every finding in memory and in the index. Fixing these uncovers the rest. */
const MAX_WARNINGS = 50;

/** Beside an error, "it loads here" would be untrue. */
const WHEN_BROKEN: Partial<Record<MessageId, MessageId>> = {
  'may-be-dropped.loads': 'may-be-dropped',
  'name-mismatch.loads': 'name-mismatch',
};

function checkFileName(fileName = SKILL_FILE): Finding[] {
  if (fileName === SKILL_FILE) return [];
  const fix = { title: message('fix.rename-file'), edits: [], action: 'rename-file' as const };
  return [
    {
      code: 'file-name',
      severity: 'warning',
      message: mayBeDropped(message('file-name', { fileName })),
      fix,
    },
  ];
}

function checkEncoding({ text, encoding, clean }: TextFile): Finding[] {
  if (!clean) {
    const start = text.indexOf(REPLACEMENT);
    return [
      finding(
        'warning',
        { start, end: start + 1 },
        message('not-utf8.characters-lost', { replacement: REPLACEMENT }),
      ),
    ];
  }
  if (encoding === 'utf-8') return [];
  const cause = message(encoding === 'utf-8-bom' ? 'byte-order-mark' : 'utf-16');
  const fix = { title: message('fix.save-as-utf8'), edits: [], action: 'save-as-utf8' as const };
  return [tolerated({ start: 0, end: Math.min(3, text.length) }, cause, fix)];
}

/** Our YAML library lets these through; stricter ones refuse the whole file. */
function checkControlCharacters(text: string, { start, end }: TextRange): Finding[] {
  // A terminal's colour code goes as a whole.
  const matches = text.slice(start, end).matchAll(/[^\P{Cc}\t\n\r\x85](?:\[[\d;]*m)?/gu);
  const edits = Array.from(matches, ({ index, 0: found }) => ({
    start: start + index,
    end: start + index + found.length,
    text: '',
  }));
  const cause = message('control-characters');
  return edits[0]
    ? [recovered(edits[0], cause, message('fix.remove-control-characters'), edits)]
    : [];
}

function readSkill(text: string, folderName: string): ParsedSkill {
  const frontmatter = readFrontmatter(text);
  if (!frontmatter) {
    return {
      name: folderName,
      fields: null,
      bodyStart: 0,
      findings: [missingFrontmatter(text, folderName)],
    };
  }
  const { entries, bodyStart } = frontmatter;
  const findings = [...checkControlCharacters(text, frontmatter), ...frontmatter.findings];
  if (!entries) return { name: folderName, fields: null, bodyStart, findings };
  const fields = readFields(entries);
  const missing = (['name', 'description'] as const)
    .filter((key) => fields[key] === '')
    .map((key) => missingField(key, text, { ...frontmatter, entries }, folderName));
  return {
    name: fields.name || folderName,
    fields: missing.length > 0 ? null : fields,
    bodyStart,
    findings: [...findings, ...checkFields(text, entries, fields, folderName), ...missing],
  };
}

/** Parses text that came from a file, so that the file's encoding is checked too. */
export function parseSkillText(file: TextFile, context: SkillContext): ParsedSkill {
  const parsed = readSkill(file.text, context.folderName);
  const findings = [...checkFileName(context.fileName), ...checkEncoding(file), ...parsed.findings]
    .filter(({ severity }, index) => severity === 'error' || index < MAX_WARNINGS)
    .map((found) => {
      const id = parsed.fields ? undefined : WHEN_BROKEN[found.message.$message];
      return id ? { ...found, message: { ...found.message, $message: id } } : found;
    });
  return { ...parsed, findings: withLines(file.text, findings) };
}

/** Never throws: whatever is wrong with the text is a finding. */
export function parseSkill(text: string, context: SkillContext): ParsedSkill {
  return parseSkillText({ text, encoding: 'utf-8', clean: true }, context);
}

export function parseSkillFile(
  bytes: Uint8Array,
  context: SkillContext,
): ParsedSkill & { text: string } {
  const file = decodeText(bytes);
  return { ...parseSkillText(file, context), text: file.text };
}

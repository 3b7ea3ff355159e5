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
import { nameFault } from './skill-name.ts';
import { SKILL_FILE, type SkillFields } from './skill.ts';
import { CONTROL_CHARACTERS, withLines } from './text-edits.ts';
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
  const matches = text.slice(start, end).matchAll(CONTROL_CHARACTERS);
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

/** Until a person has said where the fields end, any edit to them might be one to the instructions. */
function askFirst(found: Finding): Finding {
  return found.fix?.edits.length ? { ...found, fix: { ...found.fix, guess: true } } : found;
}

/** A skill that breaks keeps its name if that can still be read, so that it is not taken for another. */
function nameAmong(brokenFields: string): string | undefined {
  const name = /^name:[ \t]+(["']?)([^\s"']+)\1[ \t]*$/m.exec(brokenFields)?.[2];
  // A copy, since a slice would keep the whole file in memory.
  return name && !nameFault(name) ? Array.from(name).join('') : undefined;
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
  const { entries, start, end, bodyStart, doubtFrom } = frontmatter;
  const offered = (all: Finding[]): Finding[] =>
    doubtFrom === undefined ? all : all.map(askFirst);
  const findings = [...checkControlCharacters(text, frontmatter), ...frontmatter.findings];
  if (!entries) {
    const name = nameAmong(text.slice(start, end)) ?? folderName;
    return { name, fields: null, bodyStart, findings: offered(findings) };
  }
  const fields = readFields(entries);
  const missing = (['name', 'description'] as const)
    .filter((key) => fields[key] === '')
    .map((key) => missingField(key, text, { ...frontmatter, entries }, folderName));
  return {
    name: fields.name || folderName,
    fields: missing.length > 0 ? null : fields,
    bodyStart,
    findings: offered([...findings, ...checkFields(text, entries, fields, folderName), ...missing]),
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

import { parse } from 'yaml';
import { applyFixes } from '../shared/skill/apply-fixes.ts';
import { parseSkill } from '../shared/skill/parse-skill.ts';

export const context = { folderName: 'memo' };
export const BODY = '\n# Memo\n\nLead with the decision.\n';
export const skill = (frontmatter: string) => `---\n${frontmatter}\n---\n${BODY}`;
export const described = (rest: string) => skill(`name: memo\ndescription${rest}`);
export const codesOf = (text: string) => parseSkill(text, context).findings.map(({ code }) => code);
export const fixAll = (text: string) =>
  applyFixes({ text, encoding: 'utf-8', clean: true }, context).text;

/** Reads as a strict agent does, with none of our own code. */
export function readStrictly(text: string) {
  const [, frontmatter = '', body] = /^---\r?\n([^]*?\n)---(?:\r?\n|$)([^]*)/.exec(text) ?? [];
  return { ...parse(frontmatter), body };
}

export const FIELDS = 'name: memo\ndescription: Write memos';

import { message } from '../messages/message.ts';
import { linesOfEntry } from './frontmatter.ts';
import { finding, type Finding, type Fix, type TextRange } from './problem.ts';
import { toSkillName } from './skill-name.ts';
import { indentOfEntry, insertEntry, replaceValue } from './splice-entry.ts';
import { insertAt, lineEndOf, linesOf, replaceRange } from './text-edits.ts';
import { findEntry, yamlText, type YamlEntry } from './yaml-tree.ts';

/** Enough of the instructions to find their opening paragraph. */
const OPENING_LENGTH = 4000;
const MISSPELLINGS = {
  name: /^(?:nmae|naem|nam|skill[-_ ]?name|名称|名字)$/i,
  description: /^(?:d[ei]s[a-z]{0,3}r[a-z]{2,8}n|desc|summary|描述)$/i,
};

/** The first line of prose in the instructions, as a start for a description. */
function openingSentence(text: string, bodyStart: number): string | undefined {
  const opening = text.slice(bodyStart, bodyStart + OPENING_LENGTH);
  const line = [...linesOf(opening)].find((candidate) => /^\p{L}/u.test(candidate.text));
  return line && Array.from(line.text).slice(0, 300).join('').trim();
}

/** Why a file has no frontmatter at all. */
export function missingFrontmatter(text: string, folderName: string): Finding {
  const range = { start: 0, end: Math.min(linesOf(text).next().value?.end ?? 0, 200) };
  if (text.startsWith('{\\rtf')) {
    return finding('error', range, message('not-plain-text.rich-text'));
  }
  if (text.includes('\0')) {
    return finding('error', range, message('not-plain-text'));
  }
  const description = openingSentence(text, 0);
  const lines = [
    '---',
    `name: ${yamlText(toSkillName(folderName) || 'my-skill')}`,
    `description:${description ? ` ${yamlText(description)}` : ''}`,
    '---',
    '',
    '',
  ];
  const fix = {
    title: message('fix.add-frontmatter'),
    edits: [insertAt(0, lines.join(lineEndOf(text)))],
    guess: true,
  };
  return text.trim() === ''
    ? finding('error', range, message('empty-file'), fix)
    : finding('error', range, message('no-frontmatter'), fix);
}

/** The error for a name or description that is absent or empty, with the likeliest way to supply it. */
export function missingField(
  key: 'name' | 'description',
  text: string,
  frontmatter: TextRange & { entries: YamlEntry[]; bodyStart: number },
  folderName: string,
): Finding {
  const { entries } = frontmatter;
  const entry = findEntry(entries, key);
  const misspelt = entry ? undefined : entries.find((other) => MISSPELLINGS[key].test(other.key));
  if (misspelt) {
    const fix = {
      title: message('fix.respell-key', { typed: misspelt.key, key }),
      edits: [replaceRange(misspelt.keyRange, key)],
    };
    return finding(
      'error',
      misspelt.keyRange,
      message(`no-${key}.misspelt`, { typed: misspelt.key }),
      fix,
    );
  }
  const value =
    key === 'name' ? toSkillName(folderName) : openingSentence(text, frontmatter.bodyStart);
  let fix: Fix | undefined;
  if (value && text.charAt(frontmatter.start) !== '{') {
    const name = findEntry(entries, 'name');
    const offset = name ? linesOfEntry(text, name).end : frontmatter.start;
    const indent = entries[0] ? indentOfEntry(text, entries[0]) : '';
    const edits = [
      entry
        ? replaceValue(text, entry, yamlText(value))
        : insertEntry(text, offset, indent, key, yamlText(value)),
    ];
    fix =
      key === 'name'
        ? { title: message('fix.name-after-folder', { name: value }), edits }
        : { title: message('fix.use-first-line'), edits, guess: true };
  }

  const range = entry?.keyRange ?? { start: 0, end: linesOf(text).next().value?.end ?? 0 };
  return finding('error', range, message(`no-${key}`), fix);
}

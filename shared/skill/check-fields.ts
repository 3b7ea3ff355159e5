import { LIMITS } from '../limits.ts';
import { linesOfEntry } from './frontmatter.ts';
import { TOOLS_KEYS } from './keys.ts';
import { finding, MAY_BE_DROPPED, recovered, type Finding } from './problem.ts';
import { nameFault, sameName, toSkillName } from './skill-name.ts';
import type { SkillFields } from './skill.ts';
import { countCodePoints, replaceRange } from './text-edits.ts';
import {
  findEntry,
  isEmptyValue,
  quoteText,
  toText,
  yamlText,
  type YamlEntry,
} from './yaml-tree.ts';

function checkRepeats(text: string, entries: readonly YamlEntry[]): Finding[] {
  const last = new Map(entries.map((entry) => [entry.key, entry]));
  return entries.flatMap((entry) => {
    if (last.get(entry.key) === entry) {
      return entry.value.kind === 'map' && !/[*{]/.test(text.charAt(entry.value.start))
        ? checkRepeats(text, entry.value.entries)
        : [];
    }
    const cause = `The key “${entry.key}” is repeated further down, and only the last one counts.`;
    const lines = linesOfEntry(text, entry);
    const alone =
      text.slice(lines.start, entry.keyRange.start).trim() === '' &&
      /^\s*(?:#|$)/.test(text.slice(entry.value.end, lines.end));
    // An alias elsewhere may take its value from these lines.
    const hasAnchor = /[:\-[,]\s+&\S/.test(text.slice(lines.start, lines.end));
    if (!alone || hasAnchor)
      return [finding('warning', 'repeated-key', entry.keyRange, `${cause} ${MAY_BE_DROPPED}`)];
    return [
      recovered('repeated-key', entry.keyRange, cause, 'Remove the earlier one', [
        replaceRange(lines, ''),
      ]),
    ];
  });
}

function checkName(entry: YamlEntry | undefined, name: string, folderName: string): Finding[] {
  if (!entry || name === '') return [];
  const fault = nameFault(name);
  const matches = sameName(name, folderName);
  if (!fault && matches) return [];
  const better = nameFault(folderName) ? toSkillName(name) : folderName;
  // Layers and allow lists know a skill by its name, so only a broken one is changed unasked.
  const guess = !fault || better !== folderName;
  const edits = [replaceRange(entry.value, yamlText(better))];
  const fix =
    better && better !== name
      ? { title: `Change the name to “${better}”`, edits, ...(guess && { guess }) }
      : undefined;
  const findings: Finding[] = [];
  if (fault) {
    const message = `The name “${name}” ${fault}; a name is lowercase letters, digits and single hyphens. ${MAY_BE_DROPPED}`;
    findings.push(finding('warning', 'invalid-name', entry.value, message, fix));
  }
  if (!matches) {
    const message = `The name “${name}” differs from its folder’s name, “${folderName}”. It loads here, but other agents may drop this skill or use the folder’s name.`;
    findings.push(
      finding('warning', 'name-mismatch', entry.value, message, fault ? undefined : fix),
    );
  }
  return findings;
}

function checkLength(entry: YamlEntry | undefined, value: string, limit: number): Finding[] {
  if (!entry || value.length <= limit || countCodePoints(value) <= limit) return [];
  const message = `The ${entry.key} is ${countCodePoints(value)} characters long, and the limit is ${limit}. Shorten it: other agents may cut it or drop this skill.`;
  return [finding('warning', `${entry.key}-too-long`, entry.value, message)];
}

/** In “post to #news”, YAML drops everything from the # on. */
function checkComment(text: string, entry: YamlEntry | undefined): Finding[] {
  if (entry?.value.kind !== 'text' || !entry.value.bare) return [];
  const { value } = entry;
  const rest = text.slice(value.end, linesOfEntry(text, entry).end).trimEnd();
  const comment = rest.trimStart();
  if (!comment.startsWith('#')) return [];
  const end = value.end + rest.length;
  const message = `YAML reads “ #” as the start of a comment, so the ${entry.key} stops before “${comment.slice(0, 40)}”. Other agents cut it there too.`;
  const edits = [{ start: value.start, end, text: quoteText(value.text + rest) }];
  // With a space after the #, it may well be meant as a comment.
  const guess = /^#\s/.test(comment);
  const fix = { title: 'Keep the whole text, in quotes', edits, ...(guess && { guess }) };
  return [finding('warning', 'cut-by-comment', { start: end - comment.length, end }, message, fix)];
}

/** A second line of the description such as “Use when: asked” is a key of its own to YAML. */
function checkRunOn(text: string, entries: readonly YamlEntry[]): Finding[] {
  const index = entries.findLastIndex(({ key }) => key === 'description');
  const [description, next] = [entries[index]?.value, entries[index + 1]];
  if (description?.kind !== 'text' || !description.bare || next?.value.kind !== 'text') return [];
  const follows = /^[ \t]*\r?\n$/.test(text.slice(description.end, next.keyRange.start));
  if (!follows || !/^\p{L}+ \p{L}/u.test(next.key)) return [];
  const message = `YAML reads “${next.key}” as a key of its own, so the description stops before it. Other agents cut it there too.`;
  const whole = `${description.text} ${next.key}: ${next.value.text}`.trim();
  const range = { start: description.start, end: Math.max(next.value.end, next.keyRange.end + 1) };
  const edits = [replaceRange(range, quoteText(whole))];
  const fix = { title: 'Make it part of the description', edits, guess: true as const };
  return [finding('warning', 'cut-by-key', next.keyRange, message, fix)];
}

function checkKinds(entries: readonly YamlEntry[]): Finding[] {
  return entries.flatMap(({ key, value }) => {
    const wrong = (needs: string): Finding[] => [
      finding(
        'warning',
        'wrong-kind-of-value',
        value,
        `“${key}” must be ${needs}, so it is ignored here. Other agents may drop this skill.`,
      ),
    ];
    if (isEmptyValue(value)) return [];
    if (key === 'metadata' && value.kind !== 'map')
      return wrong('indented lines of “label: value”');
    if (TOOLS_KEYS.includes(key) && value.kind === 'map') return wrong('the names of tools');
    const isSwitch = /^(?:true|false|yes|no|on|off)$/i;
    return key === 'disable-model-invocation' && !isSwitch.test(toText(value))
      ? wrong('true or false')
      : [];
  });
}

/** Where the fields that are present break the specification. */
export function checkFields(
  text: string,
  entries: readonly YamlEntry[],
  fields: SkillFields,
  folderName: string,
): Finding[] {
  const description = findEntry(entries, 'description');
  return [
    ...checkRepeats(text, entries),
    ...checkName(findEntry(entries, 'name'), fields.name, folderName),
    ...checkComment(text, description),
    ...checkRunOn(text, entries),
    ...checkLength(description, fields.description, LIMITS.descriptionLength),
    ...checkLength(
      findEntry(entries, 'compatibility'),
      fields.compatibility ?? '',
      LIMITS.compatibilityLength,
    ),
    ...checkKinds(entries),
  ];
}

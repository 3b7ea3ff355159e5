import { LIMITS } from '../limits.ts';
import { message } from '../messages/message.ts';
import { linesOfEntry } from './frontmatter.ts';
import { TOOLS_KEYS } from './keys.ts';
import { finding, recovered, tolerated, type Finding } from './problem.ts';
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
    const cause = message('repeated-key', { key: entry.key });
    const lines = linesOfEntry(text, entry);
    const alone =
      text.slice(lines.start, entry.keyRange.start).trim() === '' &&
      /^\s*(?:#|$)/.test(text.slice(entry.value.end, lines.end));
    // An alias elsewhere may take its value from these lines.
    const hasAnchor = /[:\-[,]\s+&\S/.test(text.slice(lines.start, lines.end));
    if (!alone || hasAnchor) return [tolerated(entry.keyRange, cause)];
    return [
      recovered(entry.keyRange, cause, message('fix.remove-earlier-key'), [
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
      ? { title: message('fix.change-name', { name: better }), edits, ...(guess && { guess }) }
      : undefined;
  const findings: Finding[] = [];
  if (fault) {
    findings.push(
      tolerated(entry.value, message('invalid-name.in-frontmatter', { name, fault }), fix),
    );
  }
  if (!matches) {
    findings.push(
      finding(
        'warning',
        entry.value,
        message('name-mismatch.loads', { name, folderName }),
        fault ? undefined : fix,
      ),
    );
  }
  return findings;
}

function checkLength(
  entries: readonly YamlEntry[],
  key: 'description' | 'compatibility',
  value: string,
  limit: number,
): Finding[] {
  const entry = findEntry(entries, key);
  if (!entry || value.length <= limit || countCodePoints(value) <= limit) return [];
  return [
    finding(
      'warning',
      entry.value,
      message(`${key}-too-long`, { length: countCodePoints(value), limit }),
    ),
  ];
}

/** In “post to #news”, YAML drops everything from the # on. */
function checkComment(text: string, entry: YamlEntry | undefined): Finding[] {
  if (entry?.value.kind !== 'text' || !entry.value.bare) return [];
  const { value } = entry;
  const rest = text.slice(value.end, linesOfEntry(text, entry).end).trimEnd();
  const comment = rest.trimStart();
  if (!comment.startsWith('#')) return [];
  const end = value.end + rest.length;
  const edits = [{ start: value.start, end, text: quoteText(value.text + rest) }];
  // With a space after the #, it may well be meant as a comment.
  const guess = /^#\s/.test(comment);
  const fix = { title: message('fix.quote-whole-text'), edits, ...(guess && { guess }) };
  return [
    finding(
      'warning',
      { start: end - comment.length, end },
      message('cut-by-comment', { comment: comment.slice(0, 40) }),
      fix,
    ),
  ];
}

/** A second line of the description such as “Use when: asked” is a key of its own to YAML. */
function checkRunOn(text: string, entries: readonly YamlEntry[]): Finding[] {
  const index = entries.findLastIndex(({ key }) => key === 'description');
  const [description, next] = [entries[index]?.value, entries[index + 1]];
  if (description?.kind !== 'text' || !description.bare || next?.value.kind !== 'text') return [];
  const follows = /^[ \t]*\r?\n$/.test(text.slice(description.end, next.keyRange.start));
  if (!follows || !/^\p{L}+ \p{L}/u.test(next.key)) return [];
  const whole = `${description.text} ${next.key}: ${next.value.text}`.trim();
  const range = { start: description.start, end: Math.max(next.value.end, next.keyRange.end + 1) };
  const edits = [replaceRange(range, quoteText(whole))];
  const fix = { title: message('fix.join-description'), edits, guess: true as const };
  return [finding('warning', next.keyRange, message('cut-by-key', { key: next.key }), fix)];
}

function checkKinds(entries: readonly YamlEntry[]): Finding[] {
  return entries.flatMap(({ key, value }) => {
    const wrong = (needs: 'labels' | 'tools' | 'switch'): Finding[] => [
      finding('warning', value, message(`wrong-kind-of-value.${needs}`, { key })),
    ];
    if (isEmptyValue(value)) return [];
    if (key === 'metadata' && value.kind !== 'map') return wrong('labels');
    if (TOOLS_KEYS.includes(key) && value.kind === 'map') return wrong('tools');
    const isSwitch = /^(?:true|false|yes|no|on|off)$/i;
    return key === 'disable-model-invocation' && !isSwitch.test(toText(value))
      ? wrong('switch')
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
    ...checkLength(entries, 'description', fields.description, LIMITS.descriptionLength),
    ...checkLength(
      entries,
      'compatibility',
      fields.compatibility ?? '',
      LIMITS.compatibilityLength,
    ),
    ...checkKinds(entries),
  ];
}

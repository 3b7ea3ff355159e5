import { KEY_HELP, TOOLS_KEYS } from './keys.ts';
import type { SkillFields } from './skill.ts';
import { findEntry, toData, toText, type YamlEntry, type YamlValue } from './yaml-tree.ts';

/** Splits on spaces and commas, but never inside parentheses: `Bash(git add:*)` is one tool. */
export function splitTools(text: string): string[] {
  const tools: string[] = [];
  let tool = '';
  let depth = 0;
  for (const character of text) {
    if (character === '(') depth++;
    if (character === ')' && depth > 0) depth--;
    if (depth === 0 && /[\s,，、]/.test(character)) {
      tools.push(tool);
      tool = '';
    } else tool += character;
  }
  return [...tools, tool].filter(Boolean);
}

function readTools(value: YamlValue | undefined): string[] {
  if (!value || value.kind === 'map') return [];
  if (value.kind === 'text') return splitTools(toText(value));
  return value.items.map((item) => toText(item).trim()).filter(Boolean);
}

function readMetadata(value: YamlValue | undefined): Record<string, string> {
  if (value?.kind !== 'map') return {};
  return Object.fromEntries(
    value.entries.map(({ key, value: item }) => [
      key,
      item.kind === 'text' ? item.text : toText(item),
    ]),
  );
}

/** The fields as far as they are there: a missing name or description is empty. */
export function readFields(entries: readonly YamlEntry[]): SkillFields {
  const textOf = (key: string): string => {
    const value = findEntry(entries, key)?.value;
    return value?.kind === 'text' ? toText(value).trim() : '';
  };
  const [license, compatibility] = [textOf('license'), textOf('compatibility')];
  const others = entries.filter(
    ({ key }) => !KEY_HELP.has(key) && !TOOLS_KEYS.includes(key) && key !== 'source',
  );
  return {
    name: textOf('name'),
    description: textOf('description'),
    ...(license && { license }),
    ...(compatibility && { compatibility }),
    metadata: readMetadata(findEntry(entries, 'metadata')?.value),
    allowedTools: readTools(findEntry(entries, ...TOOLS_KEYS)?.value),
    manualOnly: /^(?:true|yes|on)$/i.test(textOf('disable-model-invocation')),
    extra: Object.fromEntries(others.map(({ key, value }) => [key, toData(value)])),
  };
}

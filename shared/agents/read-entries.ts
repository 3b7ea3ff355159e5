import { readFullYaml } from '../skill/full-yaml.ts';
import { readPlainYaml } from '../skill/plain-yaml.ts';
import type { YamlEntry } from '../skill/yaml-tree.ts';
import type { Case } from './cases.ts';

export interface Fault {
  case: Case;
  /** Empty where it is not in one key's value. */
  key: string;
}

interface Entries {
  entries: YamlEntry[];
  faults: Fault[];
}

export const FIELDS: readonly string[] = ['name', 'description'];

const KEY_AND_VALUE = /^([\w-]+):[ \t]+(\S[^]*)/;
const PLAIN_WITH_COLON = /^[^[{"'|>&*!%@`].*:(?:\s|$)/s;

function parse(source: string, offset: number): YamlEntry[] | null {
  const plain = readPlainYaml(source, offset);
  if (plain) return plain;
  const result = readFullYaml(source, (at) => offset + at);
  if (result.error) return null;
  if (result.value.kind === 'map') return result.value.entries;
  return result.value.start === result.value.end ? [] : null;
}

/** One key with its continuation lines, which YAML refused: its value is taken as typed. */
function readBroken(block: string, offset: number): Entries {
  const [, key = '', typed = ''] = KEY_AND_VALUE.exec(block) ?? [];
  const text = typed.replace(/\s+/g, ' ').trim();
  const range = { start: offset, end: offset + block.length };
  const entries: YamlEntry[] = key
    ? [{ key, keyRange: range, value: { kind: 'text', text, bare: false, ...range } }]
    : [];
  const colonOnly = PLAIN_WITH_COLON.test(typed) && !/\n\S/.test(typed.trimEnd());
  const isField = /^\s*(?:name|description)\b/.test(block);
  const fault = colonOnly ? 'unquoted-colon' : isField ? 'broken-field' : 'broken-yaml';
  return { entries, faults: [{ case: fault, key }] };
}

/**
 * Reads frontmatter as YAML does, with none of our own parser's repairs. Where YAML refuses it,
 * each key is read alone, to learn which is at fault: agents differ in what they forgive.
 */
export function readEntries(source: string): Entries {
  const whole = parse(source, 0);
  if (whole) return { entries: whole, faults: [] };

  let offset = 0;
  const parts = source.split(/^(?=[^\s#-])/m).map((block): Entries => {
    const start = offset;
    offset += block.length;
    const entries = parse(block, start);
    return entries ? { entries, faults: [] } : readBroken(block, start);
  });
  const faults = parts.flatMap((part) => part.faults);
  return {
    entries: parts.flatMap((part) => part.entries),
    faults: faults.length > 0 ? faults : [{ case: 'broken-yaml', key: '' }],
  };
}

import { isAlias, isMap, isScalar, isSeq, parseDocument, type ParsedNode } from 'yaml';
import { LIMITS } from '../limits.ts';
import { message, type Message } from '../messages/message.ts';
import { finding, type Finding, type TextRange } from './problem.ts';
import type { YamlEntry, YamlValue } from './yaml-tree.ts';

/** Real frontmatter is three or four levels deep; much more would exhaust the stack. */
const MAX_DEPTH = 32;

export type YamlResult = { value: YamlValue; error?: undefined } | { error: Finding };

class Refusal extends Error {
  readonly finding: Finding;

  constructor(range: TextRange, said: Message) {
    super(said.$message);
    this.finding = finding('error', range, said);
  }
}

function toTree(
  root: ParsedNode | null,
  source: string,
  place: (offset: number) => number,
): YamlValue {
  const anchors = new Map<string, { value: YamlValue; aliases: number }>();
  let aliases = 0;

  function rangeOf(node: ParsedNode): TextRange {
    let [start, end] = node.range;
    while (end > start && /[ \t\r\n]/.test(source.charAt(end - 1))) end--;
    return { start: place(start), end: place(end) };
  }

  function convert(node: ParsedNode | null, after: number, depth: number): YamlValue {
    if (!node) return { kind: 'text', text: '', bare: true, start: after, end: after };
    const range = rangeOf(node);
    if (depth > MAX_DEPTH) {
      throw new Refusal(range, message('frontmatter-too-deep', { limit: MAX_DEPTH }));
    }
    if (isAlias(node)) return { ...follow(node.source, range), ...range };
    const aliasesBefore = aliases;
    const value = convertContent(node, range, depth + 1);
    if (node.anchor) anchors.set(node.anchor, { value, aliases: aliases - aliasesBefore });
    return value;
  }

  function follow(anchor: string, range: TextRange): YamlValue {
    const target = anchors.get(anchor);
    if (!target) {
      throw new Refusal(range, message('invalid-yaml.unknown-alias', { anchor }));
    }
    aliases += 1 + target.aliases;
    if (aliases > LIMITS.yamlAliases) {
      throw new Refusal(range, message('too-many-aliases', { limit: LIMITS.yamlAliases }));
    }
    return target.value;
  }

  function convertContent(node: ParsedNode, range: TextRange, depth: number): YamlValue {
    // The parser's range for a block runs on over the comments below it; its last value's does not.
    const endAt = (last: TextRange | undefined): number =>
      (isMap(node) || isSeq(node)) && !node.flow && last ? last.end : range.end;
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, range.start, depth));
      return { kind: 'list', items, start: range.start, end: endAt(items.at(-1)) };
    }
    if (isMap(node)) {
      const entries = node.items.map((pair): YamlEntry => {
        const key = convert(pair.key, range.start, depth);
        const value = convert(pair.value, key.end, depth);
        return {
          key: key.kind === 'text' ? key.text : '',
          keyRange: { start: key.start, end: key.end },
          value,
        };
      });
      return { kind: 'map', entries, start: range.start, end: endAt(entries.at(-1)?.value) };
    }
    const text = isScalar(node) ? node.source : '';
    return { kind: 'text', text, bare: isScalar(node) && node.type === 'PLAIN', ...range };
  }

  return convert(root, place(0), 0);
}

/** Reads any YAML. `place` turns an offset in `source` into one in the file. */
export function readFullYaml(source: string, place: (offset: number) => number): YamlResult {
  // Repeated keys are reported by the caller; the parser's own check for them is quadratic.
  const document = parseDocument(source, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const [error] = document.errors;
  if (error) {
    const range = { start: place(error.pos[0]), end: place(Math.min(error.pos[1], source.length)) };
    return { error: finding('error', range, message('invalid-yaml', { cause: error.message })) };
  }
  try {
    return { value: toTree(document.contents, source, place) };
  } catch (thrown) {
    if (thrown instanceof Refusal) return { error: thrown.finding };
    throw thrown;
  }
}

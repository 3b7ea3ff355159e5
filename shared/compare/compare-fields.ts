import type { SkillFields } from '../skill/skill.ts';

export interface FieldRow {
  /** As it is written in the frontmatter. */
  key: string;
  before: string | null;
  after: string | null;
}

function fieldTexts(fields: SkillFields | null): Map<string, string> {
  if (!fields) return new Map();
  const entries: [string, string | undefined][] = [
    ['name', fields.name],
    ['description', fields.description],
    ['license', fields.license],
    ['compatibility', fields.compatibility],
    ['allowed-tools', fields.allowedTools.join(', ') || undefined],
    ['disable-model-invocation', fields.manualOnly ? 'true' : undefined],
    ...Object.entries(fields.metadata).map(([key, value]): [string, string] => [
      `metadata.${key}`,
      value,
    ]),
    ...Object.entries(fields.extra).map(([key, value]): [string, string] => [
      key,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  ];
  return new Map(entries.flatMap(([key, text]) => (text === undefined ? [] : [[key, text]])));
}

/** Every field that either copy sets, side by side. A copy that does not load has none. */
export function compareFields(before: SkillFields | null, after: SkillFields | null): FieldRow[] {
  const [left, right] = [fieldTexts(before), fieldTexts(after)];
  return [...new Set([...left.keys(), ...right.keys()])].map((key) => ({
    key,
    before: left.get(key) ?? null,
    after: right.get(key) ?? null,
  }));
}

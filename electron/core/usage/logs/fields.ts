import { hash } from 'node:crypto';

// A log's records change shape between releases. These take what is there, and never throw.

export type Fields = Readonly<Record<string, unknown>>;

const NONE: Fields = {};

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : NONE;
}

export function itemsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** A message's content is a text, or a list of parts of which some are texts. */
export function textsOf(content: unknown): string[] {
  return typeof content === 'string'
    ? [content]
    : itemsOf(content).flatMap(({ text }) => textOf(text) || []);
}

/** Undefined unless it is a JSON object. */
export function parseRecord(json: string): Fields | undefined {
  try {
    // A byte order mark counts as white space here.
    const value: unknown = JSON.parse(json.trimStart());
    return Array.isArray(value) || fieldsOf(value) === NONE ? undefined : fieldsOf(value);
  } catch {
    return undefined;
  }
}

/** NaN unless it is a time. */
export function timeOf(value: unknown): number {
  return typeof value === 'number' ? new Date(value).getTime() : Date.parse(textOf(value));
}

/** Stands for a text that must be recognised again, and not stored. */
export const digestOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, 22);

/** The last part of a path, whichever system wrote it. */
export function lastName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** A plugin's skill `kit:memo` also goes by `memo`. */
export const withoutPlugin = (skill: string): string => skill.slice(skill.lastIndexOf(':') + 1);

/** The skill that a call loads: with the agent's own tool, or with our MCP server's under any prefix. */
export function skillOfCall(tool: unknown, input: unknown, ownTool?: string): string {
  const { skill, name, command, skill_name: served } = fieldsOf(input);
  if (textOf(tool).endsWith('skill__load_skill')) return textOf(served).trim();
  return ownTool !== undefined && tool === ownTool
    ? textOf(skill ?? name ?? command)
        .trim()
        .replace(/^\//, '')
    : '';
}

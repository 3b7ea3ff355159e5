import type { ToolName } from '../../../shared/turns/agent-options.ts';

/** Skills name the tools of other agents. Ours may be named as they are. */
const EQUIVALENTS = new Map<string, ToolName[]>([
  ['read', ['read_file']],
  ['grep', ['read_file', 'list_dir']],
  ['glob', ['list_dir']],
  ['ls', ['list_dir']],
  ['write', ['write_file']],
  ['edit', ['write_file']],
  ['multiedit', ['write_file']],
  ['bash', ['skill__execute_script']],
  ['shell', ['skill__execute_script']],
  ['powershell', ['skill__execute_script']],
]);

/** With any of these, a command that starts as allowed could go on to do anything. */
const CHAINING = /[;&|<>`\n\r]|\$\(/;

function patternsFor(allowed: readonly string[], tool: ToolName): string[] {
  return allowed.flatMap((entry) => {
    const [, name = '', pattern = '*'] = /^([^(]*)(?:\((.*)\))?$/s.exec(entry) ?? [];
    const key = name.trim().toLowerCase();
    return key === '*' || key === tool || EQUIVALENTS.get(key)?.includes(tool)
      ? [pattern.trim()]
      : [];
  });
}

/** `*` stands for any text. No regular expression is built, as a skill wrote the pattern. */
function matches(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = position < 0 ? -1 : text.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && text.slice(position).endsWith(last);
}

export function allowsTool(allowed: readonly string[], tool: ToolName): boolean {
  return patternsFor(allowed, tool).length > 0;
}

/** `Bash(git:*)` and `Bash(git *)` both allow `git` with any arguments or none. */
export function allowsCommand(allowed: readonly string[], command: string): boolean {
  const text = command.trim();
  return patternsFor(allowed, 'skill__execute_script').some((pattern) => {
    if (pattern === '*' || pattern === text) return true;
    const spaced = pattern.replace(/:\*$/, ' *');
    return (
      !CHAINING.test(text) &&
      (matches(spaced, text) || (spaced.endsWith(' *') && matches(spaced.slice(0, -2), text)))
    );
  });
}

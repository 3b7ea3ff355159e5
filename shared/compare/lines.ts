/** Without line ends, which git and editors change freely, the one after the last line included. */
export function toLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Joins lines with the line ends that `model` uses. */
export function fromLines(lines: readonly string[], model: string): string {
  const lineEnd = /\r?\n/.exec(model)?.[0] ?? '\n';
  const endsOpen =
    lines.length === 0 || (model !== '' && !model.endsWith('\n') && lines.at(-1) !== '');
  return lines.join(lineEnd) + (endsOpen ? '' : lineEnd);
}

/** Chinese, Japanese and Korean characters take two cells of a terminal. */
export function cellsOf(text: string): number {
  return text.length + (text.match(/[\u2E80-\u9FFF\uAC00-\uD7AF\uFF01-\uFF60]/g)?.length ?? 0);
}

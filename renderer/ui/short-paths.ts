/** What a path cannot follow, as it would be the end of a longer one, or of an address. */
const WITHIN_ANOTHER = /(?:[\w/\\.~-]|\w:)$/;

/** Writes the home folder as `~` wherever a text holds a path under it. */
export function shortenPaths(text: string, home: string | undefined): string {
  if (!home || home.length <= 1) return text;
  return text.replaceAll(home, (_, at: number) => {
    const before = text.slice(Math.max(0, at - 2), at);
    return /[/\\]/.test(text.charAt(at + home.length)) && !WITHIN_ANOTHER.test(before) ? '~' : home;
  });
}

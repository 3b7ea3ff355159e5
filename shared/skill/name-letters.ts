/** A name without its case, spaces and punctuation, so that `Lunch_Menu` matches `lunch-menu`. */
export function nameLetters(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

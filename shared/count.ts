export function formatNumber(number: number): string {
  return number.toLocaleString('en');
}

/** `1 skill`, `1,200 skills`. */
export function count(number: number, noun: string, plural: string = `${noun}s`): string {
  return `${formatNumber(number)} ${number === 1 ? noun : plural}`;
}

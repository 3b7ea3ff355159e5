import { InvalidArgumentError } from 'commander';

/** For an option that can be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max = Infinity): (value: string) => number {
  return (value) => {
    const number = /^\d+$/.test(value.trim()) ? Number(value) : NaN;
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(
      `Give a whole number ${max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`}.`,
    );
  };
}

import { DAY_MS } from '../../shared/usage/usage.ts';
import { dateLocale } from '../ui/format-when.ts';
import { locale } from '../ui/words.ts';

const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto', style: 'short' });
const day = new Intl.DateTimeFormat(dateLocale, { dateStyle: 'medium' });

const midnightOf = (at: number): number => new Date(at).setHours(0, 0, 0, 0);

/** "yesterday", "12 days ago" or "3 mo. ago", by the calendar. */
export function formatLastUse(at: number): string {
  const days = Math.max(0, Math.round((midnightOf(Date.now()) - midnightOf(at)) / DAY_MS));
  if (days < 60) return relative.format(-days, 'day');
  return relative.format(-Math.floor(days / 30.4375 + 0.05), 'month');
}

export const formatDay = (at: number): string => day.format(at);

export function formatPeriod(from: number | null, to: number | null): string {
  return from === null || to === null ? '–' : day.formatRange(from, Math.max(from, to));
}

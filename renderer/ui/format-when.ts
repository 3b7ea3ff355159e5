import { regionalLocale } from '../../shared/messages/translation.ts';
import { locale } from './words.ts';

export const dateLocale = regionalLocale(locale, navigator.languages);

export function formatWhen(at: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(at).toLocaleString(dateLocale, { dateStyle: 'medium', timeStyle });
}

/** For a narrow list: the day and time in this year, and only the date in another. */
export function formatWhenBriefly(at: number): string {
  const date = new Date(at);
  return date.toLocaleString(
    dateLocale,
    date.getFullYear() === new Date().getFullYear()
      ? { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' }
      : { dateStyle: 'medium' },
  );
}

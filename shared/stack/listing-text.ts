import { LIMITS } from '../limits.ts';

// oxlint-disable-next-line no-control-regex -- these are what it removes
const BREAKS_AND_CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\ufffe\uffff]+/g;

/** On one line, so that no skill can forge another's entry. */
function oneLine(text: string): string {
  return text.toWellFormed().replace(BREAKS_AND_CONTROLS, ' ').trim();
}

export function asXmlText(text: string): string {
  return oneLine(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Only what would open or close a tag is escaped, so that "R&D" and "a < b" read as written. */
export function asListText(text: string): string {
  return oneLine(text).replace(/<(?=[\p{L}/|!?_])/gu, '&lt;');
}

/** The specification's limit holds in the listing only. */
export function cutDescription(description: string): string {
  const limit = LIMITS.descriptionLength;
  if (description.length <= limit) return description;
  const points = Array.from(description.slice(0, 2 * limit + 1));
  return points.length <= limit ? description : `${points.slice(0, limit - 1).join('')}…`;
}

import type { Message } from '../../../../shared/messages/message.ts';
import { say } from '../../../../shared/messages/say.ts';

/** Markup that is already safe. Anything else that goes into the `html` tag is escaped. */
export interface Markup {
  markup: string;
}

type Part = Markup | Message | string | number | false | null | undefined | readonly Part[];

function render(part: Part): string {
  if (part === false || part === null || part === undefined) return '';
  if (typeof part !== 'object')
    return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  if ('$message' in part) return render(say(part));
  return 'markup' in part ? part.markup : part.map(render).join('');
}

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  // The indentation of the source would be most of a large report.
  return {
    markup: strings
      .map((text, index) => text.replace(/\n\s+/g, '\n') + render(parts[index]))
      .join(''),
  };
}

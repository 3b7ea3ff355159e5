import { message, type Message } from '../messages/message.ts';

/** What an agent does with a skill to which a case applies. */
export type Outcome =
  | 'listed'
  /** Listed, but not as its author meant. */
  | 'misread'
  /** Listed with the first line of its instructions in place of a description. */
  | 'first-line'
  /** Loaded, so it takes part in a clash, but kept from the model. */
  | 'hidden'
  | 'rejected'
  | 'not-found'
  | 'unknown';

/** The message `case.NAME` describes each case, as the start of a sentence about its outcome. */
interface CaseText {
  advice: Message;
  /** For an agent whose rules do not name the case. Without this, the outcome is unknown. */
  otherwise?: Outcome;
}

const MOVE_UP = message('remedy.move-up');
const RENAME = message('remedy.rename');
const DESCRIBE = message('remedy.describe');
const QUOTE = message('remedy.quote');
const AS_UTF8 = message('remedy.save-as-utf8');

/** Where a skill is. These come first, as an agent reads nothing that it does not find. */
const PLACE_CASES = {
  'file-name': { advice: message('remedy.file-name') },
  'loose-file': { advice: MOVE_UP, otherwise: 'not-found' },
  'root-file': { advice: MOVE_UP },
  'in-node-modules': { advice: MOVE_UP },
  'inside-skill': { advice: MOVE_UP },
  'too-deep': { advice: MOVE_UP },
  'dot-folder': { advice: MOVE_UP },
  'linked-folder': { advice: message('remedy.linked-folder') },
  'linked-file': { advice: message('remedy.linked-file') },
  'dangling-link': { advice: message('remedy.dangling-link'), otherwise: 'not-found' },
} as const satisfies Record<string, CaseText>;

const TEXT_CASES = {
  'not-read': { advice: message('remedy.not-read') },
  'not-utf8': { advice: AS_UTF8 },
  'old-line-ends': { advice: message('remedy.old-line-ends') },
  'control-character': { advice: message('remedy.control-character') },
  'byte-order-mark': { advice: AS_UTF8 },
  'no-frontmatter': { advice: message('remedy.no-frontmatter') },
  'blank-first-line': { advice: message('remedy.blank-first-line') },
  'unclosed-frontmatter': { advice: message('remedy.unclosed-frontmatter') },
  'untidy-dashes': { advice: message('remedy.untidy-dashes') },
  'inner-dashes': { advice: message('remedy.inner-dashes'), otherwise: 'misread' },
  'unquoted-colon': { advice: QUOTE },
  'broken-yaml': { advice: QUOTE },
  'broken-field': { advice: QUOTE },
  'repeated-field': { advice: message('remedy.repeated') },
  'repeated-key': { advice: message('remedy.repeated') },
  'no-name': { advice: message('remedy.no-name') },
  'name-not-text': { advice: RENAME },
  'number-name': { advice: message('remedy.number-name') },
  'long-name': { advice: RENAME },
  'name-characters': { advice: RENAME },
  'name-capitals': { advice: RENAME },
  'name-script': { advice: RENAME },
  'name-mismatch': { advice: message('remedy.name-mismatch') },
  'no-description': { advice: DESCRIBE },
  'empty-description': { advice: DESCRIBE },
  'blank-description': { advice: DESCRIBE },
  'list-description': { advice: QUOTE },
  'description-not-text': { advice: QUOTE },
  'long-description': { advice: message('remedy.long-description') },
  'cut-by-comment': { advice: QUOTE, otherwise: 'misread' },
  'manual-only': { advice: message('remedy.manual-only') },
  // Each of the rest is a setting of particular agents, which the others pass over.
  'explicit-only': { advice: message('remedy.explicit-only'), otherwise: 'listed' },
  'paths-only': { advice: message('remedy.held-back'), otherwise: 'listed' },
  'globs-only': { advice: message('remedy.held-back'), otherwise: 'listed' },
} as const satisfies Record<string, CaseText>;

/** A way in which a skill departs from a tidy one, and on which agents may disagree. */
export type Case = keyof typeof PLACE_CASES | keyof typeof TEXT_CASES;

export const CASES: Record<Case, CaseText> = { ...PLACE_CASES, ...TEXT_CASES };

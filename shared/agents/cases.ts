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

interface CaseText {
  /** The start of a sentence, which the outcome completes. */
  cause: string;
  advice: string;
  /** For an agent whose rules do not name the case. Without this, the outcome is unknown. */
  otherwise?: Outcome;
}

const MOVE_UP = 'Put it in a folder of its own, directly in the skills folder.';
const RENAME = 'Use up to 64 lowercase letters, digits and hyphens, the same as the folder’s name.';
const DESCRIBE = 'Add a description: what the skill does and when to use it.';
const QUOTE = 'Put the value in double quotes.';
const AS_UTF8 = 'Save the file as plain UTF-8.';

/** Where a skill is. These come first, as an agent reads nothing that it does not find. */
const PLACE_CASES = {
  'file-name': {
    cause: 'The file is not named SKILL.md, with those capitals',
    advice: 'Rename it to SKILL.md.',
  },
  'loose-file': {
    cause: 'It is a loose Markdown file, not a folder with a SKILL.md',
    advice: MOVE_UP,
    otherwise: 'not-found',
  },
  'root-file': { cause: 'Its SKILL.md lies directly in the skills folder', advice: MOVE_UP },
  'in-node-modules': { cause: 'It is inside node_modules', advice: MOVE_UP },
  'inside-skill': { cause: 'It is inside another skill', advice: MOVE_UP },
  'too-deep': { cause: 'It is nested too deep in the skills folder', advice: MOVE_UP },
  'dot-folder': { cause: 'It is in a folder whose name starts with a dot', advice: MOVE_UP },
  'linked-folder': {
    cause: 'Its folder is a link',
    advice: 'Put a copy of the folder in the link’s place.',
  },
  'linked-file': {
    cause: 'Its SKILL.md is a link',
    advice: 'Link the whole folder, or put a copy of the file in the link’s place.',
  },
  'dangling-link': {
    cause: 'It is a link that leads nowhere',
    advice: 'Remove the link, or put back what it pointed to.',
    otherwise: 'not-found',
  },
} as const satisfies Record<string, CaseText>;

const TEXT_CASES = {
  'not-read': {
    cause: 'Skillstack could not read the file',
    advice: 'Check its permissions, and that it is a file within the size limits.',
  },
  'not-utf8': { cause: 'The file is not saved as UTF-8', advice: AS_UTF8 },
  'old-line-ends': {
    cause: 'Its lines end with a carriage return alone',
    advice: 'Save it with ordinary line ends.',
  },
  'control-character': {
    cause: 'The frontmatter holds an invisible control character',
    advice: 'Type that line again.',
  },
  'byte-order-mark': {
    cause: 'The file starts with an invisible byte-order mark',
    advice: AS_UTF8,
  },
  'no-frontmatter': {
    cause: 'The file does not start with frontmatter',
    advice: 'Start it with a name and a description between two lines of three dashes.',
  },
  'blank-first-line': {
    cause: 'There is a blank line above the frontmatter',
    advice: 'Remove the blank line.',
  },
  'unclosed-frontmatter': {
    cause: 'The frontmatter has no closing dashes',
    advice: 'End it with a line of three dashes.',
  },
  'untidy-dashes': {
    cause: 'There are spaces after the dashes that enclose the frontmatter',
    advice: 'Remove the spaces.',
  },
  'inner-dashes': {
    cause: 'Three dashes inside the frontmatter end it early, and all after them is lost',
    advice: 'Replace them with a comma or a single dash.',
    otherwise: 'misread',
  },
  'unquoted-colon': { cause: 'A value holds a colon but is not in quotes', advice: QUOTE },
  'broken-yaml': { cause: 'A line of the frontmatter is not valid YAML', advice: QUOTE },
  'broken-field': { cause: 'The name or description is not valid YAML', advice: QUOTE },
  'repeated-field': {
    cause: 'The name or description is given twice',
    advice: 'Remove one of the two.',
  },
  'repeated-key': {
    cause: 'A key of the frontmatter is given twice',
    advice: 'Remove one of the two.',
  },
  'no-name': { cause: 'It has no name', advice: 'Add a name, the same as its folder’s.' },
  'name-not-text': { cause: 'Its name is empty or is not text', advice: RENAME },
  'number-name': {
    cause: 'YAML reads its name as a number',
    advice: 'Put the name in double quotes.',
  },
  'long-name': { cause: 'Its name is longer than 64 characters', advice: RENAME },
  'name-characters': { cause: 'Its name holds a space or punctuation', advice: RENAME },
  'name-capitals': { cause: 'Its name has capital letters', advice: RENAME },
  'name-script': { cause: 'Its name has letters other than a to z', advice: RENAME },
  'name-mismatch': {
    cause: 'Its name differs from its folder’s',
    advice: 'Give the skill and its folder the same name.',
  },
  'no-description': { cause: 'It has no description', advice: DESCRIBE },
  'empty-description': { cause: 'Its description is empty', advice: DESCRIBE },
  'blank-description': { cause: 'Nothing follows “description:”', advice: DESCRIBE },
  'list-description': { cause: 'YAML reads its description as a list', advice: QUOTE },
  'description-not-text': { cause: 'YAML does not read its description as text', advice: QUOTE },
  'long-description': {
    cause: 'Its description is longer than 1,024 characters',
    advice: 'Shorten it.',
  },
  'cut-by-comment': {
    cause: 'YAML takes “ #” for a comment, so the description stops there',
    advice: QUOTE,
    otherwise: 'misread',
  },
  'manual-only': {
    cause: 'It asks to stay out of the listing, with “disable-model-invocation”',
    advice:
      'Agents disagree about this key. Remove it to be listed by all, or turn the skill off in the settings of those that ignore it.',
  },
  // Each of the rest is a setting of particular agents, which the others pass over.
  'explicit-only': {
    cause: 'Its agents/openai.yaml sets “allow_implicit_invocation: false”',
    advice: 'Type $ and its name to use it, or remove that setting.',
    otherwise: 'listed',
  },
  'paths-only': {
    cause: 'Its “paths” key holds it back until a matching file is read',
    advice: 'Remove the key to have it listed from the start.',
    otherwise: 'listed',
  },
  'globs-only': {
    cause: 'Its “globs” key holds it back until a matching file is read',
    advice: 'Remove the key to have it listed from the start.',
    otherwise: 'listed',
  },
} as const satisfies Record<string, CaseText>;

/** A way in which a skill departs from a tidy one, and on which agents may disagree. */
export type Case = keyof typeof PLACE_CASES | keyof typeof TEXT_CASES;

export const CASES: Record<Case, CaseText> = { ...PLACE_CASES, ...TEXT_CASES };

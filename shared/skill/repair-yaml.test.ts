import { describe, expect, test } from 'vitest';
import {
  BODY,
  codesOf,
  context,
  described,
  FIELDS,
  fixAll,
  readStrictly,
  skill,
} from '../../testing/skill-texts.ts';
import { inEnglish } from '../messages/say.ts';
import { parseSkill } from './parse-skill.ts';
import { applyEdits } from './text-edits.ts';

const RECOVERED: [
  what: string,
  text: string,
  code: string,
  marked: string,
  description?: string,
][] = [
  ['curly quotes', described(': “Write memos”'), 'curly-quotes', '“Write memos”'],
  [
    'curly single quotes',
    described(': ‘Write Ann’s memos’'),
    'curly-quotes',
    '‘Write Ann’s memos’',
    'Write Ann’s memos',
  ],
  ['an ampersand first', described(': &co memos'), 'needs-quotes', '&co memos', '&co memos'],
  ['one curly quote', described(': "Write memos”'), 'curly-quotes', '"Write memos”'],
  [
    'a curly-quoted name',
    skill('name: “memo”\ndescription: Write memos'),
    'curly-quotes',
    '“memo”',
  ],
  ['a non-breaking space', described(':\u00a0Write memos'), 'unusual-space', ':\u00a0'],
  [
    'a French space before the colon',
    described('\u00a0: Write memos'),
    'unusual-space',
    '\u00a0: ',
  ],
  [
    'a non-breaking indent',
    described(': Write\n\u00a0\u00a0memos'),
    'unusual-space',
    '\u00a0\u00a0',
  ],
  [
    'a full-width colon',
    described('：写备忘录：会后使用'),
    'full-width-colon',
    '：',
    '写备忘录：会后使用',
  ],
  ['no space after the colon', described(':Write memos'), 'no-space-after-colon', ':'],
  ['a key in bold', skill('**name**: memo\ndescription: Write memos'), 'key-spelling', '**name**'],
  [
    'a key in capitals',
    skill('name: memo\nDESCRIPTION: Write memos'),
    'key-spelling',
    'DESCRIPTION',
  ],
  ['a wrapped line at the margin', described(': Write\nmemos'), 'uneven-indent', 'memos'],
  [
    'an address at the margin',
    described(': See\nhttps://example.com'),
    'uneven-indent',
    'https://example.com',
    'See https://example.com',
  ],
  ['a block that is not indented', described(': >-\nWrite memos'), 'uneven-indent', 'Write memos'],
  [
    'a key that slipped right',
    skill('name: memo\n description: Write memos'),
    'uneven-indent',
    ' description: Write memos',
  ],
  [
    'an unknown key that slipped right',
    skill('name: memo\n  version: 2\ndescription: Write memos'),
    'uneven-indent',
    '  version: 2',
  ],
  ['a tab in a block', described(': |-\n\tWrite memos'), 'tab-indent', '\t'],
  [
    'a colon in a wrapped value',
    described(': Write\n  when: asked'),
    'needs-quotes',
    'Write\n  when: asked',
    'Write when: asked',
  ],
  [
    'a colon on the next line',
    described(':\n  Use when: asked'),
    'needs-quotes',
    'Use when: asked',
    'Use when: asked',
  ],
  ['a closing colon', described(': Use when:'), 'needs-quotes', 'Use when:', 'Use when:'],
  [
    'quotes inside quotes',
    described(': "Say "hi" now"'),
    'needs-quotes',
    '"Say "hi" now"',
    'Say "hi" now',
  ],
  [
    'two quoted words',
    described(': "Memo" or "note"'),
    'needs-quotes',
    '"Memo" or "note"',
    '"Memo" or "note"',
  ],
  [
    'an apostrophe inside quotes',
    described(": 'It's a memo'"),
    'needs-quotes',
    "'It's a memo'",
    "It's a memo",
  ],
  [
    'a Windows path in quotes',
    described(': "Read C:\\Users"'),
    'needs-quotes',
    '"Read C:\\Users"',
    'Read C:\\Users',
  ],
  ...[
    '*Bold* memos',
    '**Memos**',
    '@team memos',
    '% of memos',
    '!Important memos',
    '{{topic}}',
    '[Beta]',
    '- memos',
    '> memos',
    '& memos',
  ].map((value): [string, string, string, string, string] => [
    `the value ${value}`,
    described(`: ${value}`),
    'needs-quotes',
    value,
    value,
  ]),
  [
    'a colon under metadata',
    skill(`${FIELDS}\nmetadata:\n  note: see: here`),
    'needs-quotes',
    'see: here',
  ],
  ['an at sign in a list', skill(`${FIELDS}\nowners:\n  - @ann`), 'needs-quotes', '@ann'],
  [
    'a key repeated under metadata',
    skill(`${FIELDS}\nmetadata:\n  a: 1\n  a: 2`),
    'repeated-key',
    'a',
  ],
  ['carriage returns alone', skill(FIELDS).replaceAll('\n', '\r'), 'old-line-ends', '---'],
  ['a long dash', `—\n${FIELDS}\n---\n${BODY}`, 'untidy-dashes', '—'],
  ['four closing dashes', `---\n${FIELDS}\n----\n${BODY}\n---\n\nMore.\n`, 'untidy-dashes', '----'],
  ['closing dots', `---\n${FIELDS}\n...\n${BODY}`, 'untidy-dashes', '...'],
  [
    'no closing dashes',
    `---\n${FIELDS}\n${BODY}`,
    'unclosed-frontmatter',
    'description: Write memos',
  ],
  [
    'no closing dashes, but a rule below',
    `---\n${FIELDS}\n${BODY}\n---\n\nMore.\n`,
    'unclosed-frontmatter',
    'description: Write memos',
  ],
  ['no opening dashes', `${FIELDS}\n---\n${BODY}`, 'unopened-frontmatter', 'name: memo'],
  [
    'a comment above',
    `<!-- draft -->\n${skill(FIELDS)}`,
    'text-before-frontmatter',
    '<!-- draft -->\n',
  ],
  [
    'a code block around it all',
    `\`\`\`markdown\n${skill(FIELDS)}\`\`\`\n`,
    'code-block-around-frontmatter',
    '```markdown\n',
  ],
];

describe.each(RECOVERED)('%s', (_what, text, code, marked, description = 'Write memos') => {
  test('loads with one warning on the exact text, and its fix satisfies a strict reader', () => {
    const { fields, findings, bodyStart } = parseSkill(text, context);
    expect(fields).toMatchObject({ name: 'memo', description });
    expect(text.slice(bodyStart)).toMatch(/^\s# Memo/);
    expect(findings).toMatchObject([{ code, severity: 'warning' }]);
    const { range, line, message } = findings[0]!;
    expect(text.slice(range!.start, range!.end)).toBe(marked);
    expect(line).toBe(text.slice(0, range!.start).split('\n').length);
    expect(inEnglish(message)).toContain('other agents may drop');

    const fixed = fixAll(text);
    expect(codesOf(fixed)).toEqual([]);
    expect(readStrictly(fixed)).toMatchObject({
      name: 'memo',
      description,
      body: expect.stringContaining(BODY),
    });
  });
});

test.each([
  ['JSON', skill('{"name": "memo", "description": "Write memos"}')],
  ['everything indented', skill('  name: memo\n  description: Write memos')],
  ['comments', skill('# About\nname: memo # short\n\n# What it does\ndescription: Write memos')],
  ['dashes inside a block', described(': |\n  Write\n  ---\n  memos')],
  ['a key inside a quoted value', described(': "Write\n  name: memos"')],
  ['curly quotes inside a value', described(': “Memo” or “note”')],
  ['a sharp sign inside a word', described(': Write C# memos')],
  ['a list at the margin', skill(`${FIELDS}\nallowed-tools:\n- Read\n- Bash(git:*)`)],
  ['unusual keys', skill(`${FIELDS}\nog:title: a\nsize (kb): 1\nx/y: 2\n+1: 3\n? long\n: 4`)],
  ['an alias', skill('name: memo\nshort: &text Write memos\ndescription: *text')],
  ['a list of maps', skill(`${FIELDS}\nhooks:\n  Stop:\n    - type: command\n      run: "a: b"`)],
])('valid YAML raises no alarm: %s', (_what, text) => {
  const { fields, findings } = parseSkill(text, context);
  expect(findings).toEqual([]);
  expect(fields?.description).toBe(readStrictly(text).description.trim());
});

test('a second line of the description that reads as a key does not cut it unannounced', () => {
  const text = described(': Write memos.\nUse when: asked');
  const { fields, findings } = parseSkill(text, context);
  expect(fields?.description).toBe('Write memos.');
  expect(findings).toMatchObject([{ code: 'cut-by-key', line: 4, fix: { guess: true } }]);
  expect(applyEdits(text, findings[0]!.fix!.edits)).toBe(
    described(': "Write memos. Use when: asked"'),
  );
});

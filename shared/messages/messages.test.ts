import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { explainError, userError } from '../errors.ts';
import { ENGLISH_BY_FEATURE } from './english.ts';
import { messageSchema } from './message-schema.ts';
import { listOf, message, sentences, verbatim } from './message.ts';
import { inEnglish, say } from './say.ts';

const ENGLISH: Record<string, string> = Object.assign({}, ...ENGLISH_BY_FEATURE);

test('every text is valid ICU, and no two features use one id', () => {
  for (const [id, text] of Object.entries(ENGLISH))
    expect(
      () => new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }),
      id,
    ).not.toThrow();
  expect(ENGLISH_BY_FEATURE.flatMap(Object.keys).toSorted()).toEqual(
    Object.keys(ENGLISH).toSorted(),
  );
});

test('every text reads as the ICU library words it', () => {
  for (const [id, text] of Object.entries(ENGLISH)) {
    const names = Array.from(text.matchAll(/\{(\w+)/g), ([, name]) => name);
    const values = Object.fromEntries(names.map((name, index) => [name, 1000 + index]));
    expect(say({ $message: id, values }), id).toBe(
      new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }).format(values),
    );
  }
});

test('no apostrophe turns a placeholder into plain text', () => {
  expect(Object.values(ENGLISH).filter((text) => /(?<!')'\{\w+[,}]/.test(text))).toEqual([]);
});

test('a value stays text, whatever it holds', () => {
  const path = "<b>{path}</b> '{' # $message $&";
  expect(say(message('system.missing', { path }))).toBe(`There is nothing at ${path}.`);
  expect(say(verbatim(''))).toBe('');
});

test('a long list and sentences with gaps are joined in order', () => {
  const names = Array.from({ length: 20_000 }, (_, index) => `n${index}`);
  expect(say(listOf(names))).toBe(names.join(', '));
  expect(say(sentences(verbatim('A.'), undefined, false, verbatim('B.')))).toBe('A. B.');
});

test('an error has its code, its next step and English for programs', () => {
  const error = userError('system.taken', { path: '/x' });
  expect(error).toMatchObject({
    code: 'system',
    message: 'Something is already at /x.',
    nextStep: 'Choose another name.',
  });
  expect(explainError(error).message).toEqual({ $message: 'system.taken', values: { path: '/x' } });
});

test('data for programs has English in place of each message, and is otherwise the same', () => {
  const bytes = new Uint8Array(1);
  const data = {
    rows: [{ note: message('the-file'), own: { $message: 'mine' } }],
    bytes,
    no: null,
  };
  expect(inEnglish(data)).toEqual({
    ...data,
    rows: [{ note: 'the file', own: { $message: 'mine' } }],
  });
});

test('a skill’s own frontmatter is never taken for a message', () => {
  const fields = { metadata: { $message: 'the-file' }, extra: { own: { $message: 'the-file' } } };
  expect(inEnglish({ fields })).toEqual({ fields });
});

test('a sentence that version 1 stored reads as it was', () => {
  expect(say(messageSchema.parse('Edited {x}.md'))).toBe('Edited {x}.md');
});

import { expect, test } from 'vitest';
import { describeDollars, describeSize } from './amounts.ts';
import { message } from './message.ts';
import { createWording, say } from './say.ts';
import { chooseLocale, regionalLocale } from './translation.ts';

test.each([
  [['zh'], 'zh-CN'],
  [['zh-Hans-US', 'en'], 'zh-CN'],
  [['zh-SG'], 'zh-CN'],
  [['zh_CN.UTF-8'], 'zh-CN'],
  [['zh-TW', 'en-US'], 'zh-CN'],
  [['en-GB', 'zh-CN'], 'en'],
  [['fr', 'C', '', 'zh-CN'], 'zh-CN'],
  [['fr'], 'en'],
  [[], 'en'],
])('a system that prefers %j gets %s', (preferred, locale) => {
  expect(chooseLocale('system', preferred, ['zh-CN'])).toBe(locale);
});

test('the nearest translation wins, and a choice wins unless its file is gone', () => {
  expect(chooseLocale('system', ['zh-HK'], ['zh-CN', 'zh-TW'])).toBe('zh-TW');
  expect(chooseLocale('system', ['pt-PT'], ['pt-BR', 'pt-PT'])).toBe('pt-PT');
  expect(chooseLocale('en', ['zh-CN'], ['zh-CN'])).toBe('en');
  expect(chooseLocale('de', ['zh-CN'], ['zh-CN'])).toBe('zh-CN');
});

test('a translation words nested messages, and what it lacks keeps English plurals', () => {
  const chinese = createWording({
    locale: 'zh-CN',
    name: '',
    texts: { 'system.missing': '{path}不存在。', 'the-file': '该文件' },
  });
  expect(chinese.say(message('system.missing', { path: message('the-file') }))).toBe(
    '该文件不存在。',
  );
  expect(chinese.say(describeSize(1))).toBe('1 byte');
  expect(say(message('the-file'))).toBe('the file');
});

test('sizes and money are written as the language writes them', () => {
  const amounts = [describeSize(1536), describeDollars(1234.5)];
  const texts = { 'size.kib': '{size, number} KiB', dollars: '{amount, number, ::currency/USD}' };
  expect(amounts.map(say)).toEqual(['1.5 KiB', '$1,234.50']);
  expect(amounts.map(createWording({ locale: 'de', name: '', texts }).say)).toEqual([
    '1,5 KiB',
    '1.234,50\u00A0$',
  ]);
});

test.each([
  ['en', ['de-DE', 'en-GB', 'en-US'], '9 Mar 2026'],
  ['en', ['en-US@posix'], 'Mar 9, 2026'],
  ['en', ['C', 'zh-CN'], 'Mar 9, 2026'],
  ['zh-CN', ['en-GB', 'zh-TW'], '2026年3月9日'],
])('in %s, a system that prefers %j writes %s', (locale, preferred, date) => {
  const format = new Intl.DateTimeFormat(regionalLocale(locale, preferred), {
    dateStyle: 'medium',
  });
  expect(format.format(new Date(2026, 2, 9))).toBe(date);
});

import { expect, test } from 'vitest';
import { KEYWORD } from '../../shared/models/model-choice.ts';
import { editNewChat, NEW_CHAT_ROUTE, newChatSetup, routeToOpen } from './new-chat.ts';
import { createUnsent, messageBox, NEW_CHAT } from './unsent.ts';

function memoryStorage(limit = Infinity) {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => void items.delete(key),
    setItem(key: string, value: string) {
      if (value.length > limit) throw new RangeError('The storage is full.');
      items.set(key, value);
    },
  };
}

const screen = 'playground' as const;
const file = (name: string) => new File(['text'], name);
const columnsFor = (...stacks: string[]) => newChatSetup({ screen, stacks }, KEYWORD, {}).columns;

test('a reload keeps texts and choices, and names the files to attach again', () => {
  const storage = memoryStorage();
  const before = createUnsent(storage);
  const edits = { temporary: ['A skill'], columns: columnsFor('a', 'b') };
  before.setText(messageBox(NEW_CHAT), 'Half a');
  before.attach(NEW_CHAT, [file('a.txt'), file('b.txt')]);
  before.update({ newChat: editNewChat(NEW_CHAT_ROUTE, undefined, edits) });

  const after = createUnsent(storage);
  expect(after.get().texts).toEqual({ [messageBox(NEW_CHAT)]: 'Half a' });
  expect(newChatSetup(NEW_CHAT_ROUTE, KEYWORD, after.get())).toMatchObject(edits);
  const again = file('a.txt');
  after.attach(NEW_CHAT, [again]);
  expect(after.get().attachments[NEW_CHAT]).toEqual([
    { name: 'b.txt' },
    { name: 'a.txt', file: again },
  ]);
});

test('sending forgets what was sent, and nothing else', () => {
  const unsent = createUnsent(memoryStorage());
  unsent.setText(messageBox(NEW_CHAT), 'Not yet');
  unsent.update({ newChat: editNewChat(NEW_CHAT_ROUTE, undefined, { temporary: ['A skill'] }) });
  unsent.setText(messageBox('old'), 'Sent');
  unsent.attach('old', [file('sent.txt')]);
  const sent = unsent.get().attachments.old!;
  unsent.attach('old', [file('late.txt')]);
  unsent.markSent('old', 'Sent', sent);
  expect(unsent.get().texts).toEqual({ [messageBox(NEW_CHAT)]: 'Not yet' });
  expect(unsent.get().attachments.old?.map(({ name }) => name)).toEqual(['late.txt']);
  expect(unsent.get().newChat?.edits).toEqual({ temporary: ['A skill'] });

  unsent.markSent(NEW_CHAT, 'What the box held earlier', []);
  expect(unsent.get().texts).toEqual({ [messageBox(NEW_CHAT)]: 'Not yet' });
  expect(unsent.get().newChat).toBeUndefined();
});

test('text that is too long to store stays in memory, and a reload brings back nothing older', () => {
  const storage = memoryStorage(100);
  const unsent = createUnsent(storage);
  unsent.setText('box', 'Short');
  unsent.setText('box', 'Long'.repeat(100));
  expect(unsent.get().texts.box).toHaveLength(400);
  expect(createUnsent(storage).get().texts).toEqual({});
});

test('the new chat keeps its choices on every way back to it, but for what a route asks for', () => {
  const edits = { temporary: ['A skill'], workspace: '/mine', columns: columnsFor('a', 'b') };
  const state = {
    newChat: editNewChat({ screen, draftOf: 'x' }, undefined, edits),
    inherited: columnsFor('old'),
  };
  const setupAt = (route: object) => newChatSetup({ screen, ...route }, KEYWORD, state);
  expect(setupAt({ draftOf: 'x' })).toEqual({ ...edits, drafts: ['x'] });
  expect(setupAt({ isNew: true })).toEqual({ ...edits, drafts: [] });
  expect(setupAt({ skill: 'memo', draftOf: 'y' })).toEqual({ ...edits, drafts: ['y'] });
  expect(setupAt({ stacks: ['c'] })).toEqual({ ...edits, columns: columnsFor('c'), drafts: [] });
  expect(newChatSetup(NEW_CHAT_ROUTE, KEYWORD, { inherited: state.inherited }).columns).toEqual(
    state.inherited,
  );
});

test('a route with no details leads to where the user left off', () => {
  const unsent = createUnsent(memoryStorage());
  const opened = (details = {}) => routeToOpen({ screen, ...details }, unsent.get());
  expect(opened()).toBeUndefined();
  unsent.setText(messageBox(NEW_CHAT), 'Half a');
  expect(opened()).toEqual(NEW_CHAT_ROUTE);
  unsent.update({ lastRoute: { screen, chat: 'old' } });
  expect(opened({ chat: undefined })).toEqual({ screen, chat: 'old' });
  expect(opened({ skill: 'memo' })).toEqual({ screen, skill: 'memo' });
});

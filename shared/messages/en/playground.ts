export const playground = {
  'chat-not-saved': 'The chat could not be saved, so it was stopped. {cause}',
  'invalid-input.message-too-long':
    'A message is limited to {limit, number} characters. Attach the text as a file.',
  'invalid-input.no-task': 'Describe the task first.',
  'invalid-input.too-many-columns': 'A chat has at most {limit} columns.',
  'invalid-input.same-column-ids': 'Two columns have the same id.',
} as const;

export const evals = {
  'skill-attached':
    'The message attaches the skill with /{name}, so the model had no choice to make.',
  'skill-attached.next': 'Take that word out of the case.',
  'not-scored': 'This trial is not scored.',
} as const;

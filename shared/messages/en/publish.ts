export const publish = {
  clipboard: 'The clipboard cannot be used here.',
  'clipboard.next': 'Select the text and copy it.',
} as const;

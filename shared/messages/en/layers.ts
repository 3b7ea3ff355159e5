export const layers = {
  'not-a-git-layer': 'That is not a git layer of this stack.',
  'git-bad-url.password': 'That address holds a password, which would be saved with the stack.',
  'git-bad-url.password.next':
    'Use {url}, and sign in with git once so that it remembers your login.',

  'layer-exists': 'That is already the layer {name}.',
} as const;

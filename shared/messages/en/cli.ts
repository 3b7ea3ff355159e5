export const cli = {
  'usage.empty-source': '--source {source} names no folder.',
  'stack-not-found.by-name': 'There is no saved stack named {name}, and no file at {path}.',
  'stack-not-found.by-name.next': 'The saved stacks are {names}.',

  'usage.report-over-stack': 'The report would replace the stack file {path}.',
  'usage.report-over-stack.next': 'Give --{format} a file name of its own.',

  'usage.encoding-alone': '--encoding needs --fix.',
  'usage.folders-and-stack': 'Give folders or --stack, not both.',

  'not-built': 'The screens have not been built.',
  'not-built.next': 'Run "npm run build".',

  'port-unavailable.in-use': 'Port {port} is in use.',
  'port-unavailable.in-use.next': 'Choose another with --port, or leave the flag out.',
  'port-unavailable': 'Port {port} cannot be opened.',
  'port-unavailable.next': 'Choose another with --port, or leave the flag out.',
} as const;

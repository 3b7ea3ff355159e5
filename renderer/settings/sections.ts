export const SECTIONS = [
  {
    id: 'models',
    label: 'Models',
    command: 'Connect a model',
    keywords: 'API key provider price default base URL',
  },
  {
    id: 'agent',
    label: 'Agent',
    command: 'Change how the agent works',
    keywords: 'instructions listing format tools system prompt steps',
  },
  {
    id: 'scripts',
    label: 'Scripts',
    command: 'Set up scripts and variables',
    keywords: 'sandbox network secrets environment Python',
  },
  { id: 'general', label: 'General', command: 'General settings', keywords: 'theme data folder' },
] as const;

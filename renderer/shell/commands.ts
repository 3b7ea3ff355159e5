import { api } from '../client/api.ts';
import { notify } from '../ui/notices.tsx';
import type { Command } from './command.ts';
import { navigate } from './navigation.ts';
import type { Route } from './route.ts';
import { RAIL_SCREENS } from './screens.ts';

const THEMES = {
  light: 'Use the light theme',
  dark: 'Use the dark theme',
  auto: "Use the system's theme",
} as const;

export const commands: Command[] = [
  ...RAIL_SCREENS.map(({ screen, label }) => ({
    id: `go-${screen}`,
    label,
    group: 'Go to',
    run: () => navigate({ screen } as Route),
  })),
  {
    id: 'reload-library',
    label: 'Reload skills from disk',
    group: 'Library',
    keywords: 'refresh rescan',
    run: () => api.library.reload().then(() => notify('Skills reloaded.')),
  },
  ...(['light', 'dark', 'auto'] as const).map((theme) => ({
    id: `theme-${theme}`,
    label: THEMES[theme],
    group: 'Appearance',
    run: () => api.app.setTheme({ theme }),
  })),
];

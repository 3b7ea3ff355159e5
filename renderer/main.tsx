import './client/no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import '@mantine/spotlight/styles.css';
import './ui/global.css';
import { MantineProvider } from '@mantine/core';
import { ModalsProvider } from '@mantine/modals';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { connection } from './client/api.ts';
import { createQueryClient } from './client/query-client.ts';
import { App } from './shell/app.tsx';
import { notifyError } from './ui/notices.tsx';
import { cssVariables, theme } from './ui/theme.ts';

const root = document.querySelector('#root');
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={createQueryClient(connection, notifyError)}>
      <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
        <ModalsProvider>
          <App />
        </ModalsProvider>
      </MantineProvider>
    </QueryClientProvider>,
  );
}

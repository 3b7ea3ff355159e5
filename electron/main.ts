import { app, dialog } from 'electron';
import { errorText } from '../shared/errors.ts';
import { startDesktop } from './desktop/start-desktop.ts';

// Never awaited: Electron is ready only once this module has finished, so that would deadlock.
startDesktop().catch((error: unknown) => {
  console.error(errorText(error));
  dialog.showErrorBox('Skillstack could not start', errorText(error));
  app.exit(1);
});

import { ipcRenderer } from 'electron';
import { CONNECT_CHANNEL } from './desktop/connect-channel.ts';

// A port cannot cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', (event) => {
  const [port] = event.ports;
  if (event.source === window && event.data === CONNECT_CHANNEL && port) {
    ipcRenderer.postMessage(CONNECT_CHANNEL, null, [port]);
  }
});

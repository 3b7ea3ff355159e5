/** Sent with a MessagePort from the page to the preload, and from there to the main process. */
export const CONNECT_CHANNEL = 'skillstack-connect';

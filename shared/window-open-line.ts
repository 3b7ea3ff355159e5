/** The desktop app prints this once its page has loaded, for the command that started it. */
export const WINDOW_OPEN_LINE = 'Skillstack is open in its own window.';

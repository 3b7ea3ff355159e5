import { useEffect } from 'react';

const POPUP = '[role="dialog"], [role="menu"]';

/**
 * Gives the focus back when a dialog goes. Mantine does so only for one that is told to close,
 * and ours are opened and closed by mounting them.
 */
export function useFocusReturn(): void {
  useEffect(() => {
    let opener: HTMLElement | undefined;
    let popup: Element | null = null;
    const removals = new MutationObserver(() => {
      if (popup?.isConnected) return;
      removals.disconnect();
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
    });

    function onFocus({ target }: FocusEvent): void {
      if (!(target instanceof HTMLElement)) return;
      popup = target.closest(POPUP);
      if (popup) removals.observe(document.body, { childList: true, subtree: true });
      else opener = target;
    }

    document.addEventListener('focusin', onFocus);
    return () => {
      document.removeEventListener('focusin', onFocus);
      removals.disconnect();
    };
  }, []);
}

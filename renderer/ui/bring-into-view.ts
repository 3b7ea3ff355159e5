/** A `ref` for an element that needs the user, and could appear out of sight. */
export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

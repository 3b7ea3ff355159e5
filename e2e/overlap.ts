import { expect, type Page } from '@playwright/test';

/** The narrowest window that every screen must fit. */
const NARROW = { width: 900, height: 700 };

/** Runs in the page. With a dialog open, only that dialog and the errors count. */
function findOverlaps() {
  const CONTROLS =
    'button, a[href], input, textarea, select, .mantine-SegmentedControl-label, .mantine-Notification-root';
  const nameOf = (control: Element) =>
    control.getAttribute('aria-label') ?? (control.textContent || control.outerHTML).slice(0, 60);

  /** The part of it that is not scrolled out of view. */
  function shownPart(control: Element) {
    let { left, right, top, bottom } = control.getBoundingClientRect();
    for (let around = control.parentElement; around; around = around.parentElement) {
      if (getComputedStyle(around).overflow === 'visible') continue;
      const box = around.getBoundingClientRect();
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    return { left, right, top, bottom };
  }

  const dialog = [...document.querySelectorAll('[role="dialog"]')].at(-1);
  const controls = [...document.querySelectorAll(CONTROLS)]
    .filter(
      (control) =>
        !dialog || dialog.contains(control) || control.closest('.mantine-Notification-root'),
    )
    .filter(
      (control) =>
        control.checkVisibility({ visibilityProperty: true }) && !control.closest('.monaco-editor'),
    )
    .map((control) => ({ control, ...shownPart(control) }));

  const found: string[] = [];
  for (const [index, one] of controls.entries()) {
    const label = one.control.querySelector('.mantine-Button-label');
    if (label && label.scrollWidth > label.clientWidth + 1)
      found.push(`${nameOf(one.control)} is cut short`);
    // A button inside a field, such as Browse, belongs there.
    const whole = one.control.closest('.mantine-Input-wrapper') ?? one.control;
    for (const other of controls.slice(index + 1)) {
      const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (width > 1 && height > 1 && !whole.contains(other.control))
        found.push(`${nameOf(one.control)} overlaps ${nameOf(other.control)}`);
    }
  }
  return found;
}

/** Makes the window narrow, and leaves it so. No control may cover another, or squeeze out its words. */
export async function expectNoOverlap(page: Page) {
  await page.setViewportSize(NARROW);
  await expect.poll(() => page.evaluate(findOverlaps)).toEqual([]);
}

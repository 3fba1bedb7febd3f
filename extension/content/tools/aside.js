// Keeps the panel and the bar out of an agent's reach while its input is dispatched.
import { barBox, pointAt, setBarInert } from '../bar.js';
import { openOverlay } from '../overlay.js';
import { painted } from '../painted.js';

/** If the worker dies in the middle of a call, the user gets the panel back after this. */
const LONGEST_ASIDE_MS = 60_000;
const CURSOR_MS = 2500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export async function standAside() {
  clearTimeout(timer);
  timer = setTimeout(stepBack, LONGEST_ASIDE_MS);
  setBarInert(true);
  await openOverlay()?.standAside(true);
}

export async function stepBack() {
  clearTimeout(timer);
  setBarInert(false);
  const overlay = openOverlay();
  // Left over the panel, the cursor would count as covering its buttons.
  if (overlay) timer = setTimeout(pointAt, CURSOR_MS);
  await overlay?.standAside(false);
}

/**
 * Chrome routes a pointer by what was last painted, so a point under one of our frames waits for the next paint.
 * @param {{x: number, y: number}} point
 */
export async function moveCursor(point) {
  pointAt(point);
  const { x, y } = point;
  const boxes = [barBox(), openOverlay()?.frame.getBoundingClientRect()];
  if (boxes.some((box) => box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom))
    await painted().then(painted);
}

import { setBarUnseen } from './bar.js';
import { openOverlay } from './overlay.js';

/** The user's capture and an agent's screenshot can overlap, and neither may show us again too soon. */
let hiders = 0;

export const isUnseen = () => hiders > 0;

/** Hides the panel and the bar for a screenshot. @param {boolean} unseen */
export function setUnseen(unseen) {
  hiders = Math.max(0, hiders + (unseen ? 1 : -1));
  setBarUnseen(isUnseen());
  openOverlay()?.dialog.classList.toggle('unseen', isUnseen());
}

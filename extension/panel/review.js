// "Review capture": shows a capture such as Send will make, and takes it again when the page changes.
/** @import {Reviewed} from '../shared/panel-types.js' */
/** @import {Choices} from './review-list.js' */
import { fingerprintOf } from '../shared/fingerprint.js';
import { showReview, showReviewNote } from './review-list.js';

/** Each picture hides the panel for an instant, so a page that keeps changing by itself is taken ever less often. */
const WAIT_MS = { look: 400, longest: 10_000 };

export class Review {
  /** @type {Reviewed | undefined} */
  #shown;
  #isOpen = false;
  #latest = 0;
  #tabId;
  #hooks;

  /**
   * @param {number} tabId
   * @param {{capture: () => Promise<Reviewed | undefined>, choices: () => Choices, onFailure: () => void}} hooks
   */
  constructor(tabId, hooks) {
    this.#tabId = tabId;
    this.#hooks = hooks;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.#isOpen = isOpen;
    this.#shown = undefined;
    if (isOpen) showReviewNote('Capturing…');
    this.retake();
  }

  /** @param {number} [quietMs] how long a change that the user did not make then waits */
  async retake(quietMs = 0) {
    const turn = ++this.#latest;
    if (!this.#isOpen) return;
    const taken = await this.#hooks.capture();
    if (turn !== this.#latest) return;
    if (!taken) return this.#hooks.onFailure();
    this.#shown = taken;
    this.show();
    await this.#watch(taken, turn, quietMs);
  }

  show() {
    if (this.#shown) showReview(this.#shown.capture, this.#hooks.choices());
  }

  /**
   * @param {Reviewed} taken
   * @param {number} turn
   * @param {number} quietMs
   */
  async #watch(taken, turn, quietMs) {
    const quietUntil = Date.now() + quietMs;
    while (turn === this.#latest) {
      await new Promise((resolve) => setTimeout(resolve, WAIT_MS.look));
      if (document.hidden) continue;
      const now = await fingerprintOf(this.#tabId);
      if (turn !== this.#latest) return;
      if (now.steps !== taken.fingerprint.steps) this.retake();
      else if (now.all !== taken.fingerprint.all && Date.now() >= quietUntil)
        this.retake(Math.min(2 * (quietMs || WAIT_MS.look), WAIT_MS.longest));
    }
  }
}

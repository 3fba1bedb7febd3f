import { allRoots, isShown, selectAnywhere } from './find.js';

/** Long enough for a handler's render, or the request that it starts. */
const QUIET_MS = 30;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {Window} view
 * @returns {number[]} when each open request of it and its same-origin frames began
 */
function openCalls(view) {
  const frames = [...view.document.querySelectorAll('iframe')].flatMap(
    (frame) => frame.contentDocument?.defaultView ?? [],
  );
  const realm = /** @type {typeof globalThis & Window} */ (view);
  realm.lookhereRecorder?.pull();
  return [...(realm.lookhereRecorder?.calls ?? []), ...frames.flatMap(openCalls)];
}

/**
 * Waits until the requests begun since a moment have ended, or the page is left.
 * @param {number} since
 * @param {number} limit in milliseconds
 * @returns {Promise<number>} how many are still open
 */
export async function settle(since, limit) {
  const open = () => openCalls(window).filter((began) => began >= since).length;
  const watching = new AbortController();
  const left = new Promise((resolve) => addEventListener('pagehide', resolve, { signal: watching.signal }));
  const quiet = async () => {
    for (
      let [busyAt, end] = [Date.now(), Date.now() + limit];
      Date.now() - busyAt < QUIET_MS && Date.now() < end;
      await pause(5)
    ) {
      if (open()) busyAt = Date.now();
    }
  };
  await Promise.race([left, quiet()]);
  watching.abort();
  return open();
}

/** @param {{text?: string, selector?: string, url?: string, gone?: boolean}} wanted */
export function isMet({ text, selector, url, gone = false }) {
  const tidy = (/** @type {string} */ words) => words.replace(/\s+/g, ' ').trim().toLowerCase();
  const showsText = (/** @type {Document | ShadowRoot} */ root) =>
    [...root.children].some(
      (child) => isShown(child) && tidy(/** @type {HTMLElement} */ (child).innerText ?? '').includes(tidy(text ?? '')),
    );
  const isThere =
    (!url || location.href.includes(url)) &&
    (!selector || selectAnywhere(selector).some(isShown)) &&
    (!text || allRoots().some(showsText));
  return isThere !== gone;
}

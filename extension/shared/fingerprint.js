/** A frame that takes longer is stuck. */
const ANSWER_MS = 1500;

/**
 * Returns a short text that changes when a tab's markup, fields, scroll, steps, logs, errors or requests do.
 * `steps` changes only when the user acts.
 * @param {number} tabId
 * @returns {Promise<{all: string, steps: string}>}
 */
export async function fingerprintOf(tabId) {
  const asked = chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: () => {
      if (!globalThis.lookhereRecorder) return;
      /** @param {unknown} value */
      const hash = (value) => {
        const text = JSON.stringify(value);
        let sum = 0;
        for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
        return sum;
      };
      /** @type {(root: ParentNode) => unknown[]} what outerHTML leaves out */
      const innerState = (root) =>
        [...root.querySelectorAll('*')].flatMap((element) => {
          const isCustom = element.localName.includes('-') && element instanceof HTMLElement;
          const shadow = isCustom ? chrome.dom.openOrClosedShadowRoot(element) : element.shadowRoot;
          const { scrollLeft, scrollTop, value, checked } = /** @type {HTMLInputElement} */ (element);
          const isField = element.matches('input, textarea, select');
          return [
            scrollLeft + scrollTop,
            element.matches(':popover-open'),
            ...(isField ? [value, checked] : []),
            ...(shadow ? [shadow.innerHTML, innerState(shadow)] : []),
          ];
        });
      lookhereRecorder.pull();
      const entries = Object.values(lookhereRecorder.entries).map((buffer) => [buffer.length, buffer.at(-1)]);
      return {
        page: hash([
          document.documentElement?.outerHTML,
          innerState(document),
          scrollX,
          scrollY,
          innerWidth,
          innerHeight,
          entries,
        ]),
        steps: hash(lookhereRecorder.steps.map(({ at, value }) => [at, value])),
      };
    },
  });
  /** @type {Promise<[]>} */
  const stuck = new Promise((resolve) => setTimeout(resolve, ANSWER_MS, []));
  const frames = (await Promise.race([asked.catch(() => []), stuck]))
    .toSorted((a, b) => a.frameId - b.frameId)
    .flatMap(({ result }) => result ?? []);
  return { all: JSON.stringify(frames), steps: String(frames.map(({ steps }) => steps)) };
}

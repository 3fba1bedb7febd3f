/** @import {Changes} from './changes.js' */

/** The user's own input can select, focus or hover, and a load can repaint, with no change to the DOM. */
const EVENTS = ['pointerdown', 'keydown', 'input', 'load', 'error'];
const MAX_STYLED = 500;
/** What repaints an element without moving it. */
const PAINT_STYLES = [
  ...['color', 'background-color', 'background-image', 'border-color', 'box-shadow', 'fill'],
  ...['opacity', 'visibility', 'filter'],
];

/**
 * Says whether the picture and the DOM from the icon's click can stand for the page as it is now.
 * It doubts more than Changes does, because a doubt costs only a new screenshot.
 */
export class Freshness {
  #isDoubted = visualViewport?.scale !== 1;
  #isPointing = false;
  #changes;
  #read;
  #atClick;

  /**
   * @param {Changes} changes
   * @param {Element[]} inView
   * @param {(Document | ShadowRoot)[]} innerRoots the frames and shadow roots of the snapshot, in view or not
   * @param {AbortSignal} signal
   */
  constructor(changes, inView, innerRoots, signal) {
    const roots = [document, ...innerRoots];
    this.#changes = changes;
    this.#read = () => unannounced(roots, inView);
    if (changes.hasChanged) return;
    this.#atClick = this.#read();
    const observer = new MutationObserver(() => this.doubt());
    signal.addEventListener('abort', () => observer.disconnect());
    for (const root of innerRoots)
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    // An image that a style asked for fires no event as it arrives.
    const loads = new PerformanceObserver((list) => {
      const entries = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
      if (entries.some(({ initiatorType }) => initiatorType === 'css')) this.doubt();
    });
    loads.observe({ type: 'resource' });
    signal.addEventListener('abort', () => loads.disconnect());
    /** @type {(root: Node, type: string, listener: () => void) => void} */
    const on = (root, type, listener) =>
      root.addEventListener(type, ({ target }) => isPages(target) && listener(), { capture: true, signal });
    for (const root of roots) {
      for (const type of EVENTS) on(root, type, () => this.doubt());
      on(root, 'pointermove', () => this.#setPointing(true));
      on(root, 'pointerout', () => this.#setPointing(false));
    }
  }

  /** @param {boolean} isPointing */
  #setPointing(isPointing) {
    this.#isPointing = isPointing;
  }

  doubt() {
    this.#isDoubted = true;
  }

  get isFresh() {
    this.#changes.compare();
    return !(this.#isDoubted || this.#isPointing || this.#changes.hasChanged) && this.#read() === this.#atClick;
  }
}

/** @param {EventTarget | null} target */
const isPages = (target) => !(target instanceof Element && target.hasAttribute('data-lookhere'));

/**
 * Returns what a script can change with no event and no mutation.
 * @param {(Document | ShadowRoot)[]} roots
 * @param {Element[]} inView
 */
function unannounced(roots, inView) {
  const looks = inView.slice(0, MAX_STYLED).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    const isHost = element instanceof HTMLElement && Boolean(chrome.dom.openOrClosedShadowRoot(element));
    return [x, y, width, height, isHost, PAINT_STYLES.map((name) => style.getPropertyValue(name))];
  });
  return JSON.stringify([
    [location.href, lookhereRecorder.scripts.updates.at(-1)?.at, visualViewport?.scale, String(getSelection())],
    [matchMedia('(prefers-color-scheme: dark)').matches, [...document.fonts].map(({ status }) => status)],
    roots.map((root) => [
      [...root.querySelectorAll('input, textarea, option')].map(stateOf),
      [...root.styleSheets, ...root.adoptedStyleSheets].map(versionOf),
      root.getAnimations().length,
      root.querySelectorAll(':not(:defined)').length,
    ]),
    looks,
  ]);
}

/** @param {Element} field */
function stateOf(field) {
  const { value, checked, indeterminate, selected } = /** @type {HTMLInputElement & HTMLOptionElement} */ (field);
  return [value, checked, indeterminate, selected];
}

/** @type {WeakMap<CSSRule, number>} */
const ruleIds = new WeakMap();
let nextRuleId = 1;

/** A sheet that is replaced can keep the count of its rules, but not the rules themselves. @param {CSSStyleSheet} sheet */
function versionOf(sheet) {
  try {
    const [first] = sheet.disabled ? [] : sheet.cssRules;
    if (first && !ruleIds.has(first)) ruleIds.set(first, nextRuleId++);
    return first && [sheet.cssRules.length, ruleIds.get(first)];
  } catch {
    // The page cannot read a sheet of another origin either, so it cannot change one.
    return 0;
  }
}

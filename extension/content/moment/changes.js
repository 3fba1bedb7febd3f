/** @import {Scene} from '../marks/scene.js' */
import { isOurs, withAncestors } from '../hit.js';
import { areaOf } from '../marks/geometry.js';

const EVENTS = ['scroll', 'input', 'toggle', 'transitionrun', 'animationstart'];
/** What a :hover or :focus rule commonly sets. */
const STATE_STYLES = [
  'display',
  'visibility',
  'opacity',
  'color',
  'background',
  'border',
  'outline',
  'box-shadow',
  'content',
];
const SELF_PAINTING = 'canvas, video, embed, object, svg:has(animate, animateMotion, animateTransform, set)';
const MAX_COMPARED = 60;

/** Notices that the page no longer looks as it did at the icon's click. */
export class Changes {
  hasChanged = false;
  onChange = () => {};
  #done = new AbortController();
  /** Styles change with the pointer and the focus, and nothing announces that. @type {Element[]} */
  #compared;
  #looks;

  /**
   * @param {Scene} scene
   * @param {Element | null} focused
   * @param {AbortSignal} closing
   */
  constructor({ layout, elements }, focused, closing) {
    const visible = elements.filter((_, index) => areaOf(layout[index].box) > 0);
    const frames = visible.filter((element) => element instanceof HTMLIFrameElement);
    // In quirks mode, a bare :hover matches only links.
    const hovered = visible.filter((element) => element.matches(':is(:hover)'));
    const active = [...hovered, ...(focused && focused !== document.body ? withAncestors(focused) : [])];
    const lifted = elements.filter((_, index) => layout[index].isOutOfFlow);
    const beside = active.flatMap((element) =>
      [element.firstElementChild ?? [], element.nextElementSibling ?? []].flat(),
    );
    this.#compared = active.length ? [...new Set([...active, ...lifted, ...beside])].slice(0, MAX_COMPARED) : [];
    this.#compared = this.#compared.filter((element) => !isOurs(element));
    this.#looks = this.#readLooks();

    const roots = /** @type {(Document | ShadowRoot)[]} */ ([
      ...new Set([
        ...elements.map((element) => element.getRootNode()),
        ...frames.flatMap(({ contentDocument }) => contentDocument ?? []),
      ]),
    ]);
    const animated = roots
      .flatMap((root) => root.getAnimations())
      .flatMap(
        ({ playState, effect }) => (playState === 'running' && /** @type {KeyframeEffect} */ (effect).target) || [],
      );
    this.hasChanged =
      visible.some((element) => element.matches(SELF_PAINTING)) ||
      animated.some((element) => visible.includes(element) || element.ownerDocument !== document) ||
      frames.some(
        (frame) =>
          active.includes(frame) ||
          (frame.contentDocument?.querySelector('canvas, video, iframe') ?? !frame.contentDocument),
      );
    if (!this.hasChanged) this.#watch(roots, AbortSignal.any([closing, this.#done.signal]));
  }

  /**
   * @param {(Document | ShadowRoot)[]} roots
   * @param {AbortSignal} signal
   */
  #watch(roots, signal) {
    /** @param {MutationRecord} record */
    const isPages = ({ type, addedNodes, removedNodes }) =>
      type !== 'childList' ||
      [...addedNodes, ...removedNodes].some(
        (node) => !(node instanceof Comment || (node instanceof Element && node.hasAttribute('data-lookhere'))),
      );
    const observer = new MutationObserver((records) => records.some(isPages) && this.#changed());
    signal.addEventListener('abort', () => observer.disconnect());
    for (const root of roots) {
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const type of EVENTS) root.addEventListener(type, () => this.#changed(), { capture: true, signal });
    }
    addEventListener('resize', () => this.#changed(), { signal });
    addEventListener('pointerout', () => requestAnimationFrame(() => this.compare()), { capture: true, signal });
  }

  #readLooks() {
    const styles = this.#compared.flatMap((element) =>
      [null, '::before', '::after'].map((part) => getComputedStyle(element, part)),
    );
    return String(
      styles.map((style) => style.content !== 'none' && STATE_STYLES.map((name) => style.getPropertyValue(name))),
    );
  }

  /** For when the pointer or the focus has moved. */
  compare() {
    if (!this.hasChanged && this.#readLooks() !== this.#looks) this.#changed();
  }

  #changed() {
    this.hasChanged = true;
    this.#done.abort();
    this.onChange();
  }
}

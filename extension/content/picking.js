/** @import {Overlay} from './overlay.js' */
/** @import {Box} from '../shared/types.js' */
import { probe, whereIs } from './pins.js';

/**
 * The top frame's side of "Pick element": the outline under the pointer, and the pins' marks.
 * The panel holds the pins, and looks into other frames.
 */
export class Picking {
  active = false;
  #overlay;
  #tell;
  #outline = document.createElement('div');
  /** @type {Map<number, {mark: HTMLElement, inner?: Box}>} */
  #marks = new Map();
  #isFollowing = false;

  /**
   * @param {Overlay} overlay
   * @param {SVGElement} surface
   * @param {{onChange: () => void, onProbe: (found: ReturnType<typeof probe>) => void, nextNumber: () => number}} tell
   */
  constructor(overlay, surface, tell) {
    this.#overlay = overlay;
    this.#tell = tell;
    this.#outline.className = 'outline';
    overlay.dialog.append(this.#outline);
    surface.addEventListener('pointermove', (event) => this.active && this.#look(event, 0));
    surface.addEventListener('pointerleave', () => this.showOutline(undefined));
  }

  /** @param {boolean} active */
  setActive(active) {
    this.active = active;
    this.showOutline(undefined);
    this.#overlay.dialog.classList.toggle('picking', active);
    this.#tell.onChange();
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button === 0) this.#look(event, this.#tell.nextNumber());
  }

  release() {}

  /**
   * @param {PointerEvent} event
   * @param {number} number
   */
  #look({ x, y }, number) {
    const found = this.#overlay.lookBeneath(() => probe({ path: [], width: 0, height: 0, x, y }, number));
    if (!found?.inner) this.showOutline(found);
    if (found?.inner || found?.pin) this.#tell.onProbe(found);
  }

  /** @param {{box: Box, what: string} | undefined} found */
  showOutline(found) {
    this.#outline.dataset.label = found?.what;
    // Over a pin, the outline's label would lie under the number.
    const isPinned = Object.values(this.boxes).some((box) => isSameBox(box, found?.box));
    place(this.#outline, this.active && !isPinned ? found?.box : undefined);
  }

  /** @param {{number: number, inner?: Box}[]} pins `inner` is the box of one in a frame, from that frame's corner */
  showPins(pins) {
    for (const { mark } of this.#marks.values()) mark.remove();
    this.#marks = new Map(
      pins.map(({ number, inner }) => {
        const mark = Object.assign(document.createElement('div'), { className: 'pin' });
        mark.dataset.label = String(number);
        this.#overlay.dialog.append(mark);
        return [number, { mark, inner }];
      }),
    );
    this.#placeMarks();
    this.showOutline(undefined);
    if (!this.#isFollowing) this.#follow();
  }

  /** @returns {Record<number, Box>} */
  get boxes() {
    /** @type {Record<number, Box>} */
    const boxes = {};
    for (const [number, { inner }] of this.#marks) {
      const outer = whereIs(number);
      if (outer) boxes[number] = inner ? { ...inner, x: outer.x + inner.x, y: outer.y + inner.y } : outer;
    }
    return boxes;
  }

  #placeMarks() {
    const { boxes } = this;
    for (const [number, { mark }] of this.#marks) place(mark, boxes[number]);
  }

  #follow() {
    this.#isFollowing = this.#marks.size > 0 && !this.#overlay.signal.aborted;
    if (!this.#isFollowing) return;
    this.#placeMarks();
    requestAnimationFrame(() => this.#follow());
  }
}

/** @param {Box} a @param {Box | undefined} b */
const isSameBox = (a, b) =>
  b !== undefined && Math.hypot(a.x - b.x, a.y - b.y, a.width - b.width, a.height - b.height) < 2;

/**
 * @param {HTMLElement} mark
 * @param {Box | undefined} box
 */
function place(mark, box) {
  const css = box?.width
    ? `display: block; left: ${box.x}px; top: ${box.y}px; width: ${box.width}px; height: ${box.height}px;`
    : '';
  if (mark.style.cssText !== css) mark.style.cssText = css;
  mark.classList.toggle('at-edge', (box?.y ?? 0) < 22);
}

/** @import {Overlay} from './overlay.js' */
import { elementsAt, withAncestors } from './hit.js';
import { SVG } from './surface.js';

/**
 * @typedef {object} Stroke
 * @property {SVGPathElement} path
 * @property {{x: number, y: number}[]} points in the viewport, as they were drawn
 * @property {{element: Element, x: number, y: number}[]} anchors what was circled and its ancestors, and where each was
 */

/** Freehand strokes that stay on what they circled. */
export class Drawing {
  active = false;
  #overlay;
  #onChange;
  #surface;
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Stroke | undefined} */
  #underPen;

  /**
   * @param {Overlay} overlay
   * @param {SVGElement} surface
   * @param {() => void} onChange
   */
  constructor(overlay, surface, onChange) {
    this.#overlay = overlay;
    this.#onChange = onChange;
    this.#surface = surface;
    this.#surface.addEventListener('pointermove', (event) => this.#extrelease(event));
    this.#surface.addEventListener('pointercancel', () => this.release());
  }

  get counts() {
    return {
      stroke_count: this.#strokes.length,
      point_count: this.#strokes.reduce((sum, { points }) => sum + points.length, 0),
    };
  }

  /** @param {boolean} active */
  setActive(active) {
    this.release();
    this.active = active;
    this.#overlay.dialog.classList.toggle('drawing', active);
    this.#onChange();
  }

  clear() {
    this.release();
    this.#strokes = [];
    this.#surface.replaceChildren();
    this.setActive(false);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0 || this.#underPen) return;
    this.#underPen = { path: document.createElementNS(SVG, 'path'), points: [], anchors: [] };
    this.#surface.append(this.#underPen.path);
    this.#surface.setPointerCapture(event.pointerId);
    this.#overlay.dialog.classList.add('stroking');
    this.#extrelease(event);
  }

  /** @param {PointerEvent} event */
  #extrelease(event) {
    event.stopPropagation();
    if (!this.#underPen) return;
    const { path, points } = this.#underPen;
    points.push({ x: event.x, y: event.y });
    // The first point stands twice, so that a click leaves a dot.
    path.setAttribute('d', `M${[points[0], ...points].map(({ x, y }) => `${x} ${y}`).join('L')}`);
  }

  release() {
    const stroke = this.#underPen;
    if (!stroke) return;
    this.#underPen = undefined;
    this.#overlay.dialog.classList.remove('stroking');
    const { x, y, width, height } = stroke.path.getBBox();
    const [circled] = this.#overlay.lookBeneath(() => elementsAt(x + width / 2, y + height / 2));
    stroke.anchors = withAncestors(circled).map((element) => ({
      element,
      ...contentOrigin(element),
    }));
    if (this.#strokes.push(stroke) === 1) this.#follow(this.#strokes);
    this.#overlay.focus();
    this.#onChange();
  }

  /**
   * Scroll events do not leave a shadow root and a layout shift has none, so this looks on each frame.
   * @param {Stroke[]} strokes
   */
  #follow(strokes) {
    if (strokes !== this.#strokes || this.#overlay.signal.aborted) return;
    for (const { path, anchors } of strokes) {
      const anchor = anchors.find(({ element }) => element.getClientRects().length > 0);
      if (!anchor) continue;
      const { x, y } = contentOrigin(anchor.element);
      path.style.translate = `${x - anchor.x}px ${y - anchor.y}px`;
    }
    requestAnimationFrame(() => this.#follow(strokes));
  }
}

/**
 * Where an element's content begins in the viewport. It moves when the element or anything around it scrolls.
 * @param {Element} element
 */
function contentOrigin(element) {
  const { x, y } = element.getBoundingClientRect();
  const zoom = element === document.scrollingElement ? 0 : element.currentCSSZoom;
  return { x: x - element.scrollLeft * zoom, y: y - element.scrollTop * zoom };
}

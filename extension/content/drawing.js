/** @import {Overlay} from './overlay.js' */

const SVG = 'http://www.w3.org/2000/svg';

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
  #surface = document.createElementNS(SVG, 'svg');
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Stroke | undefined} */
  #underPen;

  /**
   * @param {Overlay} overlay
   * @param {() => void} onChange
   */
  constructor(overlay, onChange) {
    this.#overlay = overlay;
    this.#onChange = onChange;
    overlay.dialog.append(this.#surface);
    this.#surface.addEventListener('pointermove', (event) => this.#extendStroke(event));
    this.#surface.addEventListener('pointercancel', () => this.endStroke());
    this.#surface.addEventListener('wheel', (event) => this.#scrollBeneath(event), { passive: false });
  }

  get counts() {
    return {
      stroke_count: this.#strokes.length,
      point_count: this.#strokes.reduce((sum, { points }) => sum + points.length, 0),
    };
  }

  /** @param {boolean} active */
  setActive(active) {
    this.endStroke();
    this.active = active;
    this.#overlay.dialog.classList.toggle('drawing', active);
    this.#onChange();
  }

  clear() {
    this.endStroke();
    this.#strokes = [];
    this.#surface.replaceChildren();
    this.setActive(false);
  }

  /** @param {PointerEvent} event */
  beginStroke(event) {
    if (event.button !== 0 || this.#underPen) return;
    this.#underPen = { path: document.createElementNS(SVG, 'path'), points: [], anchors: [] };
    this.#surface.append(this.#underPen.path);
    this.#surface.setPointerCapture(event.pointerId);
    this.#overlay.dialog.classList.add('stroking');
    this.#extendStroke(event);
  }

  /** @param {PointerEvent} event */
  #extendStroke(event) {
    event.stopPropagation();
    if (!this.#underPen) return;
    const { path, points } = this.#underPen;
    points.push({ x: event.x, y: event.y });
    // The first point stands twice, so that a click leaves a dot.
    path.setAttribute('d', `M${[points[0], ...points].map(({ x, y }) => `${x} ${y}`).join('L')}`);
  }

  endStroke() {
    const stroke = this.#underPen;
    if (!stroke) return;
    this.#underPen = undefined;
    this.#overlay.dialog.classList.remove('stroking');
    const { x, y, width, height } = stroke.path.getBBox();
    stroke.anchors = this.#elementsAt(x + width / 2, y + height / 2).map((element) => ({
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

  /**
   * The wheel would reach only the document through our surface, and no inner container.
   * @param {WheelEvent} event
   */
  #scrollBeneath(event) {
    if (event.ctrlKey) return;
    for (const element of this.#elementsAt(event.x, event.y)) {
      if (element === document.scrollingElement || !/auto|scroll/.test(getComputedStyle(element).overflow)) continue;
      const { scrollLeft, scrollTop } = element;
      element.scrollBy({ left: event.deltaX, top: event.deltaY, behavior: 'instant' });
      if (element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop) return event.preventDefault();
    }
  }

  /**
   * The page's element at a point, then its ancestors.
   * @param {number} x
   * @param {number} y
   */
  #elementsAt(x, y) {
    const overlay = this.#overlay;
    const wasModal = overlay.isModal;
    // An inert page cannot be hit.
    if (wasModal) overlay.setModal(false);
    /** @type {(root: DocumentOrShadowRoot) => Element | undefined} */
    const hit = (root) => root.elementsFromPoint(x, y).find((element) => element !== overlay.host);
    let deepest = hit(document) ?? document.documentElement;
    while (deepest.shadowRoot) {
      const inner = hit(deepest.shadowRoot);
      if (inner?.getRootNode() !== deepest.shadowRoot) break;
      deepest = inner;
    }
    if (wasModal) {
      overlay.setModal(true);
      overlay.focus();
    }
    return withAncestors(deepest);
  }
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function withAncestors(element) {
  const parent = element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode).host;
  return parent ? [element, ...withAncestors(parent)] : [element];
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

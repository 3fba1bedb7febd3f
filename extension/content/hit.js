// What lies where in the page, through shadow roots, and leaving out our own elements.

/** @param {Element} element */
export const isOurs = (element) =>
  element.parentNode === element.ownerDocument.documentElement && element.hasAttribute('data-lookhere');

const SHADOW_HOSTS = /-|^(?:article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span)$/;

/**
 * An element's shadow root, even a closed one, unless it is ours.
 * @param {Element} element
 * @param {string} [tag] its localName, from a caller that has read it already
 */
export function shadowOf(element, tag = element.localName) {
  const canHost = SHADOW_HOSTS.test(tag) && element.namespaceURI === 'http://www.w3.org/1999/xhtml';
  return canHost && !isOurs(element) ? chrome.dom.openOrClosedShadowRoot(/** @type {HTMLElement} */ (element)) : null;
}

/**
 * The elements that a pointer could hit at a point, topmost first.
 * @param {number} x
 * @param {number} y
 * @param {Document | ShadowRoot} [root]
 * @returns {Element[]}
 */
export function elementsAt(x, y, root = document) {
  const own = root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root && !isOurs(element));
  const all = own.flatMap((element, index) => {
    const shadow = shadowOf(element);
    // A slotted child is hit before its host, and lies over the host's shadow.
    return shadow && index < 8 ? [...elementsAt(x, y, shadow), element] : element;
  });
  return all.length || root !== document ? all : [document.documentElement];
}

/**
 * The element and its ancestors as they are laid out.
 * @param {Element} element
 * @returns {Element[]}
 */
export function withAncestors(element) {
  const parent =
    element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host;
  return parent ? [element, ...withAncestors(parent)] : [element];
}

/**
 * Where a frame's own viewport begins, in that of the document around it.
 * @param {Element} frame
 */
export function frameOrigin(frame) {
  const { x, y } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: y + frame.clientTop + Number.parseFloat(paddingTop),
  };
}

/**
 * How a message names an element.
 * @param {Element} element
 */
export function label(element) {
  const [role, name] = [lookhereNaming.role(element), lookhereNaming.name(element)];
  const selector = lookhereNaming.selector(element);
  return role && name ? `${role} ${JSON.stringify(name)} (${selector})` : selector;
}

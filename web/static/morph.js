/**
 * Makes `shown` look like `fresh` by changing only what differs, so that focus,
 * scroll positions and typed text stay. An element with `data-keep` belongs to
 * the script and is left alone.
 * @param {Node} shown
 * @param {Node} fresh
 */
export function morph(shown, fresh) {
  if (!(shown instanceof Element && fresh instanceof Element)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.hasAttribute('data-keep') || shown.isEqualNode(fresh)) return;
  morphAttributes(shown, fresh);
  morphChildren(shown, fresh);
}

/** These say what the reader did, which the server cannot know. */
const READERS_ATTRIBUTES = ['open', 'aria-busy'];

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function morphAttributes(shown, fresh) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (READERS_ATTRIBUTES.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function morphChildren(shown, fresh) {
  let next = shown.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = findTwin(child, next);
    if (!twin) {
      shown.insertBefore(child, next);
      continue;
    }
    removeBetween(next, twin);
    next = twin.nextSibling;
    morph(twin, child);
  }
  removeBetween(next, null);
}

/**
 * An element with an id is looked for among all later siblings; any other node only in its place.
 * @param {Node} node
 * @param {ChildNode | null} from
 */
function findTwin(node, from) {
  /** @param {Node} any */
  const idOf = (any) => (any instanceof Element && any.getAttribute('id')) || '';
  for (let other = from; other; other = other.nextSibling) {
    if (other.nodeName === node.nodeName && idOf(other) === idOf(node)) return other;
    if (!idOf(node) && !idOf(other)) break;
  }
  return null;
}

/**
 * @param {ChildNode | null} from
 * @param {ChildNode | null} until
 */
function removeBetween(from, until) {
  for (let node = from; node && node !== until; ) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}

import { askWorker } from './links.js';

// The server renders a reply. Only what is listed here enters the panel, whatever it sends.
const TAGS = new Set(
  'a blockquote br code del details div em figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre span strong summary table tbody td th thead tr ul'.split(
    ' ',
  ),
);
const ATTRIBUTES = new Set(['class', 'dir', 'title', 'start', 'open', 'tabindex', 'aria-label', 'data-state']);

/** @param {string} html */
export function inertMarkup(html) {
  return [...new DOMParser().parseFromString(html, 'text/html').body.childNodes].flatMap(copy);
}

/**
 * @param {Node} node
 * @returns {(Node | string)[]}
 */
function copy(node) {
  if (!(node instanceof Element)) return node instanceof Text ? [node.data] : [];
  if (node.localName === 'img') return [storedImage(node)];
  if (!TAGS.has(node.localName)) return [];
  const element = document.createElement(node.localName);
  for (const { name, value } of node.attributes) if (ATTRIBUTES.has(name)) element.setAttribute(name, value);
  const href = node.getAttribute('href') ?? '';
  if (/^https?:\/\//i.test(href)) Object.assign(element, { href, target: '_blank', rel: 'noreferrer' });
  element.append(...[...node.childNodes].flatMap(copy));
  return [element];
}

/** Only the worker can reach the server, and it fetches nothing but a stored image. @param {Element} sent */
function storedImage(sent) {
  const image = Object.assign(new Image(), { alt: sent.getAttribute('alt') });
  askWorker('image', sent.getAttribute('src')).then(
    (src) => Object.assign(image, { src }),
    () => {},
  );
  return image;
}

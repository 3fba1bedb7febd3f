/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`panel.html has no #${id}`);
  return element;
}

/**
 * Makes an element. Strings among its children are always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const linkButton = (label, onclick) => make('button', { type: 'button', className: 'link', onclick }, label);

/**
 * Replaces only the children that look different, so that focus, selection and screen readers are not disturbed.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function updateChildren(parent, children) {
  children.forEach((child, index) => {
    const shown = parent.children[index];
    if (!shown) parent.append(child);
    else if (!shown.isEqualNode(child)) shown.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Builds only the children whose key is new, and leaves the others as the user has them.
 * @param {Element} parent
 * @param {{key: string, build: (replaced?: Element) => Element}[]} wanted
 */
export function showKeyed(parent, wanted) {
  const stale = [...parent.children].map((child) =>
    wanted.some(({ key }) => key === keys.get(child)) ? undefined : child,
  );
  for (const child of stale) child?.remove();
  wanted.forEach(({ key, build }, index) => {
    const shown = parent.children[index] ?? null;
    if (shown && keys.get(shown) === key) return;
    const child = build(stale[index]);
    keys.set(child, key);
    parent.insertBefore(child, shown);
  });
  while (parent.children.length > wanted.length) parent.lastElementChild?.remove();
}

/**
 * Whether a key belongs to an input method. Chrome marks the key that ends a composition with 229.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

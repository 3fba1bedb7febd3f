import { isOurs, withAncestors } from '../hit.js';
import { allRoots, isShown } from './find.js';

/**
 * The smallest elements that have every word of a query, each widened to its row or control. Those with the exact phrase come first.
 * @param {string} query
 * @param {Element} [within]
 */
export function search(query, within) {
  const words = query.toLowerCase().replaceAll('"', ' ').trim().split(/\s+/);
  const hasWords = (/** @type {string} */ text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  /** @type {(parent: ParentNode) => Element[]} */
  const smallest = (parent) =>
    [...parent.children].flatMap((child) => {
      if (/^(script|style|head)$/.test(child.localName) || !hasWords(child.textContent)) return [];
      const inner = smallest(child);
      return inner.length ? inner : child;
    });
  const roots = allRoots();
  /** @type {(selector: string) => Element[]} */
  const named = (selector) =>
    roots
      .flatMap((root) => [...root.querySelectorAll(selector)])
      .filter((element) => hasWords(`${lookhereNaming.role(element)} ${lookhereNaming.name(element)}`));
  let found = [...named('input, select, textarea, [aria-label], [alt], [title]'), ...roots.flatMap(smallest)];
  // Words that only the page as a whole has are no match.
  found = found.filter((element) => element.textContent.length < 2000 || !element.firstElementChild);
  if (!found.length) found = named(lookhereNaming.CONTROLS);
  const phrase = new RegExp(
    `(^|\\W)${words.map((word) => word.replace(/[^\w]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)).join('\\s*')}(\\W|$)`,
    'i',
  );
  const isExact = (/** @type {Element} */ element) => phrase.test(element.textContent || lookhereNaming.name(element));
  const ranked = [...found.filter(isExact), ...found.filter((element) => !isExact(element))];
  const widened = ranked
    .filter(
      (element) =>
        !isOurs(element) &&
        isShown(element.closest('select') ?? element) &&
        (!within || withAncestors(element).includes(within)),
    )
    .map(
      (element) =>
        element.closest('tr, [role=row]') ??
        element.closest('a[href], button, select, label') ??
        element.closest('li') ??
        element,
    );
  return [...new Set(widened)];
}

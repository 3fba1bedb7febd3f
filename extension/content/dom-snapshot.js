/** @import {Cut} from '../shared/types.js' */
import { cutBytes, LIMITS } from '../shared/cut.js';
import { isSecretName, MASK, masker } from '../shared/redact.js';
import { isSecretField, secretValues } from './secret-fields.js';

const VOID_TAGS = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
/** Their children are markup kept as text, or never shown. */
const EMPTIED_TAGS = new Set(['noscript', 'iframe']);
const FIELD_TAGS = new Set(['input', 'textarea', 'select', 'meta']);
const STATEFUL_TAGS = new Set(['input', 'option']);
const SHADOW_HOSTS = /-|^(?:article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span)$/;
/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const IN_TEXT = /[&<>]/g;
const IN_ATTRIBUTE = /[&"]/g;
const IN_STYLE = /<(?=\/style)/gi;

/**
 * Reads the page as markup, with shadow roots and what its fields hold now, and as text.
 * @param {Element} ownElement ours, which is left out
 * @param {string[]} knownSecrets
 * @returns {{html: Cut, text: Cut, secrets: string[]}} `secrets` adds those found in shadow roots
 */
export function snapshotDom(ownElement, knownSecrets) {
  const secrets = [...knownSecrets];
  /**
   * Page text waits unmasked until the walk has found every secret.
   * @type {(string | {text: string, special: RegExp})[]}
   */
  const pieces = [];

  /** @param {Node} parent */
  function writeChildren(parent) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const type = node.nodeType;
      if (type === 3) pieces.push({ text: /** @type {Text} */ (node).data, special: IN_TEXT });
      else if (type === 1 && node !== ownElement) writeElement(/** @type {Element} */ (node));
    }
  }

  /** @param {Element} element */
  function writeElement(element) {
    const tag = element.localName;
    const isSecret = FIELD_TAGS.has(tag) && isSecretField(element);
    pieces.push(`<${tag}`);
    for (const [name, value] of element.hasAttributes() || STATEFUL_TAGS.has(tag) ? attributesOf(element) : []) {
      const hidden =
        (isSecret && (name === 'value' || name === 'content')) ||
        name === 'nonce' ||
        name === 'srcdoc' ||
        isSecretName(name);
      pieces.push(
        ` ${name}="`,
        hidden && value
          ? MASK
          : name === 'type'
            ? escaped(value, IN_ATTRIBUTE)
            : { text: value, special: IN_ATTRIBUTE },
        '"',
      );
    }
    pieces.push('>');
    if (VOID_TAGS.has(tag)) return;
    const shadow =
      SHADOW_HOSTS.test(tag) && element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
    if (shadow) {
      secrets.push(...secretValues(shadow));
      pieces.push(`<template shadowrootmode="${shadow.mode}">`);
      writeChildren(shadow);
      pieces.push('</template>');
    }
    if (tag === 'textarea' && element instanceof HTMLTextAreaElement)
      pieces.push(isSecret && element.value ? MASK : { text: element.value, special: IN_TEXT });
    else if (tag === 'script' || isSecret) pieces.push(element.firstChild ? MASK : '');
    else if (tag === 'style') pieces.push({ text: element.textContent, special: IN_STYLE });
    else if (!EMPTIED_TAGS.has(tag)) writeChildren(element);
    pieces.push(`</${tag}>`);
  }

  if (document.doctype) pieces.push('<!DOCTYPE html>');
  writeElement(document.documentElement);
  const mask = masker(secrets);
  let html = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') html += piece;
    // What lies past the limit is only counted.
    else html += html.length > LIMITS.htmlBytes ? piece.text : escaped(mask(piece.text), piece.special);
  }
  return {
    html: cutBytes(html, LIMITS.htmlBytes),
    // biome-ignore lint/performance/useDomNodeTextContent: this is the text that the user could see
    text: cutBytes(mask(document.body?.innerText ?? ''), LIMITS.textBytes),
    secrets,
  };
}

/**
 * @param {string} text
 * @param {RegExp} special
 */
function escaped(text, special) {
  return text.replace(special, (char) => ENTITIES[char]);
}

/**
 * The attributes, with a field's present state in place of its first one.
 * @param {Element} element
 * @returns {string[][]}
 */
function attributesOf(element) {
  const written = element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? '']);
  /** @type {(name: string, value: string | false) => string[][]} */
  const withState = (name, value) => [
    ...written.filter(([other]) => other !== name),
    ...(value === false ? [] : [[name, value]]),
  ];
  if (element instanceof HTMLOptionElement) return withState('selected', element.selected && '');
  if (!(element instanceof HTMLInputElement) || element.type === 'file') return written;
  if (element.type === 'checkbox' || element.type === 'radio') return withState('checked', element.checked && '');
  return withState('value', element.value || false);
}

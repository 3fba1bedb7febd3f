import { isSecretName } from '../shared/redact.js';

/** Hidden inputs also hold step names and return paths, which belong in the evidence elsewhere. */
const ORDINARY_VALUE = /^(?:.{0,7}|[A-Z]?[a-z _-]{0,15}|(?:\/|https?:\/\/).*)$/;
const UNTYPED_INPUT = /^(?:checkbox|radio|submit|button|reset|image)$/;

/** @param {Element} element */
function holdsCredential(element) {
  const names = ['name', 'id', 'property', 'http-equiv'].map((key) => element.getAttribute(key) ?? '');
  if (element.localName === 'meta') return names.some((name) => /[cx]srf/i.test(name) || isSecretName(name));
  return (
    !UNTYPED_INPUT.test(element.getAttribute('type') ?? '') &&
    ((element.ownerDocument.defaultView?.lookhereRecorder ?? lookhereRecorder).isSecret(element) ||
      /password|cc-|one-time-code/i.test(element.getAttribute('autocomplete') ?? '') ||
      names.some(isSecretName))
  );
}

/**
 * Whether the value of an input, textarea, select or meta element must be masked.
 * @param {Element} element
 */
export function isSecretField(element) {
  return holdsCredential(element) || element.matches('input[type=hidden]');
}

/**
 * The values under `root` that must be masked wherever the page repeats them.
 * @param {ParentNode} root
 */
export function secretValues(root) {
  return [...root.querySelectorAll('input, textarea, meta')].filter(isSecretField).flatMap((element) => {
    const field = /** @type {HTMLInputElement} */ (element);
    const values = element instanceof HTMLMetaElement ? [element.content] : [field.value, field.defaultValue];
    return holdsCredential(element) ? values : values.filter((value) => !ORDINARY_VALUE.test(value));
  });
}

export const pageSecrets = () => [...lookhereRecorder.secrets(), ...secretValues(document)];

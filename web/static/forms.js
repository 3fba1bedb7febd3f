import { refresh } from './live.js';

/**
 * The last write of each form that got no answer. Sending the same again reuses its key.
 * @type {WeakMap<HTMLFormElement, {body: string, key: string}>}
 */
const unanswered = new WeakMap();

/**
 * Sends a form to the API as JSON, with the method in its `data-method`.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
export async function submitToApi(form, submitter) {
  if (form.ariaBusy === 'true') return;
  const body = encode(form, submitter);
  const earlier = unanswered.get(form);
  const key = earlier?.body === body ? earlier.key : crypto.randomUUID();
  unanswered.set(form, { body, key });
  form.ariaBusy = 'true';
  const problem = await send(form, body, key);
  form.querySelector('.form-error')?.replaceChildren(problem);
  if (!problem) {
    unanswered.delete(form);
    if (form.dataset.next) return location.assign(form.dataset.next);
    form.closest('dialog')?.close();
    await refresh();
    // What was typed while the request was under way is not ours to clear.
    if (encode(form, submitter) === body) form.reset();
    const done = /** @type {HTMLElement | null} */ (form.querySelector('[data-done]'));
    if (done) flash(done, done.dataset.done ?? '');
  }
  form.ariaBusy = null;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
function encode(form, submitter) {
  const fields = [...new FormData(form, submitter)].map(([name, value]) => {
    const isList = form.querySelector(`[name="${name}"][data-list]`);
    return [name, isList ? [value] : value];
  });
  return JSON.stringify(Object.fromEntries(fields));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} body
 * @param {string} key
 * @returns {Promise<string>} what went wrong, or nothing
 */
async function send(form, body, key) {
  try {
    const response = await fetch(form.action, {
      method: form.dataset.method,
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': key },
      body,
    });
    return response.ok ? '' : (await response.json()).error;
  } catch {
    return 'The server did not answer. Run lookhere, then try again.';
  }
}

/**
 * Puts a filter form's fields into the address, and shows the result in place.
 * @param {HTMLFormElement} form
 */
export function applyFilter(form) {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) {
    if (value) address.searchParams.set(name, String(value));
  }
  history.replaceState(null, '', address);
  refresh();
}

/**
 * Shows a word in an element for a moment.
 * @param {HTMLElement} element
 * @param {string} word
 */
export function flash(element, word) {
  const before = element.textContent;
  if (before === word) return;
  element.textContent = word;
  setTimeout(() => element.replaceChildren(before), 2000);
}

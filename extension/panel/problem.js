import { byId } from './dom.js';
import { askWorker } from './links.js';

/** @param {string} text empty to clear it */
export function showProblem(text) {
  const line = byId('problem');
  line.textContent = text;
  line.hidden = !text;
}

/**
 * Asks the worker for something, and shows why if it fails.
 * @param {string} request
 * @param {unknown} [value]
 */
export async function attempt(request, value) {
  showProblem('');
  try {
    return await askWorker(request, value);
  } catch (error) {
    showProblem(/** @type {Error} */ (error).message);
  }
}

import { isComposing } from './dom.js';

/**
 * Escape steps back, and Tab goes round: a focus that left by Tab would look like a page taking it.
 * @param {() => void} onEscape
 */
export function setUpKeyboard(onEscape) {
  document.addEventListener('keydown', (event) => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') onEscape();
    if (event.key !== 'Tab') return;
    const stops = [...document.querySelectorAll('#grip, #send')];
    const [from, to] = event.shiftKey ? stops : stops.reverse();
    if (document.activeElement === from && to instanceof HTMLElement) {
      event.preventDefault();
      to.focus();
    }
  });
}

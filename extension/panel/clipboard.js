/**
 * Copies text, and says so on the button. A page's permissions policy can deny its frames navigator.clipboard, but not this.
 * @param {string} text
 * @param {HTMLElement} button
 */
export function copyText(text, button) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  button.dataset.done = document.execCommand('copy') ? 'Copied' : 'Not copied';
  document.removeEventListener('copy', fill);
  setTimeout(() => delete button.dataset.done, 1500);
}

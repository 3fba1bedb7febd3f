/** Resolves once a change is on screen, or the tab is hidden and nothing will be painted. */
export function painted() {
  return new Promise((resolve) => {
    if (document.hidden) resolve(undefined);
    document.addEventListener('visibilitychange', () => resolve(undefined), { once: true });
    requestAnimationFrame(() => requestAnimationFrame(resolve));
  });
}

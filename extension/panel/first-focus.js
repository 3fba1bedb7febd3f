// The user can type before the modules have loaded. Chrome ignores `autofocus` in a cross-origin frame,
// and drops a focus that the frame was given before it loaded.
if (location.search === '?focus') document.getElementById('message')?.focus();
addEventListener(
  'focus',
  () => document.activeElement === document.body && document.getElementById('message')?.focus(),
);

// Records what the user does. The panel's events never get here, since buffers.js listens first.
(() => {
  const { steps, keepStep, originOf, isSecret, late } = lookhereRecorder;
  /** @type {(types: string, handle: (event: any, element: any) => unknown) => void} */
  const on = (types, handle) => {
    for (const type of types.split(' '))
      addEventListener(type, (event) => event.isTrusted && handle(event, event.composedPath()[0]), true);
  };
  /** @type {unknown} */
  let lastElement;
  /** @type {(action: string, element: Element | null, more?: object) => void} */
  const add = (action, element, more) => {
    lastElement = element;
    const target = element && { ...lookhereNaming.target(element), origin: originOf(element) };
    keepStep({ at: Date.now(), action, ...target, ...more });
  };

  if (window === top) {
    const { navigationType, from } = navigation.activation ?? {};
    const value = from && document.referrer && /push|replace/.test(navigationType ?? '') ? 'page' : '';
    if (!late) add('load', null, { url: location.href, value, at: Math.floor(performance.timeOrigin) });
    on('pageshow', ({ persisted }) => persisted && add('load', null, { url: location.href }));
    navigation.addEventListener('currententrychange', ({ navigationType: value, from }) => {
      if (value !== 'replace' && from.sameDocument && from.url !== location.href)
        add('route', null, { url: location.href, value });
    });
  }

  // A menu that opens on the press can take the click away, so the press is the step.
  /** @type {PointerEvent | null} */
  let press;
  on('pointerdown', (event, element) => {
    const { clientWidth, clientHeight } = element;
    const onScrollbar = clientWidth && (event.offsetX > clientWidth || event.offsetY > clientHeight + 1);
    press = event.button || onScrollbar || element.matches('select,option,[type=file]') ? null : event;
    if (press) add('click', element.closest(lookhereNaming.CONTROLS) ?? element);
  });
  on('pointerup pointercancel', ({ x, y }) => {
    const step = steps.at(-1);
    if (step?.action !== 'click' || !press || Math.hypot(x - press.x, y - press.y) < 10) return;
    if (press.pointerType === 'touch' || getSelection()?.type === 'Range') steps.pop();
    else step.action = 'drag';
  });
  on('dblclick', () => {
    const [first, second] = steps.slice(-2);
    if (first?.action === 'click' && first.selector === second?.selector) first.count = steps.pop() && 2;
  });
  on('submit', (_, form) => add('submit', form));
  on('keydown', ({ key, ctrlKey, metaKey, shiftKey, isComposing }, element) => {
    const edits = element.isContentEditable || element.matches('textarea,input:not([type=checkbox],[type=radio])');
    const special = edits
      ? /^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/
      : /^(Enter|Escape|Tab|Arrow.+|Delete|Backspace| )$/;
    const held = ctrlKey ? 'Control+' : metaKey ? 'Meta+' : '';
    if (isComposing || element.matches('select') || !(special.test(key) || (held && /^[bd-ks/]$/.test(key)))) return;
    add('key', element, { key: `${held}${shiftKey ? 'Shift+' : ''}${key.replace(' ', 'Space')}` });
  });
  on('input', (_, field) => {
    if (/checkbox|radio/.test(field.type)) return;
    const text = String(field.value ?? field.innerText);
    const change =
      isSecret(field) || field.type === 'file' || text.length > 3990 ? { withheld: true, value: '' } : { value: text };
    const step = steps.at(-1);
    if (step?.action === 'input' && field === lastElement) Object.assign(step, change);
    else add('input', field, change);
  });
})();

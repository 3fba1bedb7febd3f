// Keeps this frame's recent logs, errors and requests in the isolated world, out of the page's reach.
// It is listed before page/hooks.js, and runs in every frame, so it stays small.
/** @import {Entry, Recorder, Recording} from '../shared/types.js' */
globalThis.lookhereRecorder ??= (() => {
  const LIMITS = { logs: 500, errors: 100, requests: 20 };
  /** @type {Record<string, number>} */
  const WEIGHTS = { debug: 0, log: 1, info: 1, warn: 2, error: 3 };
  const CARRIED_MS = 120_000;

  /** @type {Recording['entries']} */
  const entries = { logs: [], errors: [], requests: [] };
  const dropped = { logs: 0, errors: 0, requests: 0 };

  /** Past the limit low levels go first, or the commonest type of error. @param {Entry[]} list */
  function leastWanted(list) {
    /** @type {Record<string, number>} */
    const types = {};
    if (list === entries.errors) for (const { type = '' } of list) types[type] = (types[type] ?? 0) - 1;
    const worth = (/** @type {Entry} */ entry) => (entry.level ? WEIGHTS[entry.level] : (types[entry.type ?? ''] ?? 0));
    return list.reduce((least, entry, index) => (worth(entry) < worth(list[least]) ? index : least), 0);
  }

  /** @param {Entry} entry */
  function keep(entry) {
    const list = entries[entry.part];
    const repeats = (/** @type {Entry | undefined} */ other) =>
      other?.message === entry.message && other?.level === entry.level && other?.stack === entry.stack;
    const twin =
      entry.part === 'errors'
        ? list.findIndex(repeats)
        : entry.part === 'logs' && repeats(list.at(-1))
          ? list.length - 1
          : -1;
    if (twin >= 0) entry.count = (entry.count ?? 1) + (list.splice(twin, 1)[0].count ?? 1);
    if (list.push(entry) > LIMITS[entry.part]) dropped[entry.part] += list.splice(leastWanted(list), 1)[0].count ?? 1;
  }

  /** @param {Entry} entry */
  function receive(entry) {
    keep(entry);
    const { at, method, url, status = 0, error_message: failure } = entry;
    if (status >= 400 || (failure && failure !== 'aborted')) {
      keep({
        part: 'errors',
        type: 'request',
        at,
        method,
        url,
        status,
        message: `${method} ${url} ${failure ?? status}`,
      });
    }
  }

  addEventListener(
    'lookhere-channel',
    (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      /** @type {MouseEvent} */ (event).relatedTarget?.addEventListener('entries', (sent) => {
        /** @type {CustomEvent<Entry[]>} */ (sent).detail?.forEach(receive);
      });
    },
    { once: true, capture: true },
  );

  addEventListener(
    'error',
    ({ target, isTrusted }) => {
      if (!isTrusted || !(target instanceof Element)) return;
      const address =
        /** @type {HTMLImageElement} */ (target).currentSrc ||
        target.getAttribute('src') ||
        target.getAttribute('href');
      const parsed = address && URL.parse(address, document.baseURI);
      if (!parsed) return;
      const timing = /** @type {PerformanceResourceTiming | undefined} */ (
        performance.getEntriesByName(parsed.href).at(-1)
      );
      const url = parsed.host ? `${parsed.protocol}//${parsed.host}${parsed.pathname.slice(0, 2000)}` : parsed.protocol;
      const status = timing?.responseStatus ?? 0;
      const message = `<${target.localName}> failed to load ${url}${status ? ` ${status}` : ''}`;
      keep({ part: 'errors', type: 'resource', at: Date.now(), method: 'GET', url, status, message });
    },
    true,
  );

  // "Show password" turns the field into plain text, so what it was has to be noted as it happens.
  /** @type {WeakSet<Node>} */
  const passwordFields = new WeakSet();
  /** @type {Map<Node, string>} */
  const typed = new Map();
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === 'password') passwordFields.add(target);
  }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });

  /** @type {Recorder['isPassword']} */
  const isPassword = (field) =>
    field instanceof HTMLInputElement && (field.type === 'password' || passwordFields.has(field));
  addEventListener(
    'input',
    (event) => {
      const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
      if (!isPassword(field)) return;
      passwordFields.add(field);
      if (field.value && typed.set(field, field.value).size > 20) typed.delete([...typed.keys()][0]);
    },
    true,
  );

  function secrets() {
    const fields = [...document.querySelectorAll('input')].filter(
      (field) => isPassword(field) || (field.type === 'hidden' && /^(?!\/|http).{16}/.test(field.value)),
    );
    return [...typed.values(), ...fields.map((field) => field.value)].filter((value) => value.length >= 4);
  }

  /** @type {Recorder} */
  const recorder = {
    late: document.readyState !== 'loading',
    isPassword,
    secrets,
    selection: () => (isPassword(document.activeElement) ? '' : String(getSelection() ?? '')),
    read: async () => {
      await takeOver();
      return { entries, dropped, secrets: secrets(), selection: recorder.selection() };
    },
  };

  // A history entry's key names this tab and origin, with no need to wake the service worker.
  const storageKey = (/** @type {{key: string} | null | undefined} */ entry) => `carried:${entry?.key}`;

  async function takeOver() {
    if (window !== top || !chrome.runtime?.id) return;
    const keys = [navigation.activation?.from, navigation.currentEntry].map(storageKey);
    /** @type {Record<string, import('../shared/types.js').Carried>} */
    const found = await chrome.storage.session.get(keys).then(Object, () => ({}));
    for (const [key, carried] of Object.entries(found)) {
      chrome.storage.session.remove(key);
      if (Date.now() - carried.at > CARRIED_MS) continue;
      const own = Object.values(entries).flatMap((list) => list.splice(0));
      [...carried.entries, ...own].forEach(keep);
      if (carried.panelWasOpen)
        import(chrome.runtime.getURL('content/overlay.js')).then((overlay) => overlay.restore());
    }
  }

  function handOver() {
    if (!chrome.runtime?.id || !navigation.currentEntry) return;
    const at = Date.now();
    const recent = Object.values(entries).flatMap((list) =>
      list
        .splice(0)
        .filter((entry) => at - entry.at < CARRIED_MS)
        .slice(-50),
    );
    const panelWasOpen = Boolean(recorder.shield);
    if (!recent.length && !panelWasOpen) return;
    // The next page will not know these values.
    for (const secret of secrets()) {
      for (const entry of recent) entry.message &&= entry.message.replaceAll(secret, '[redacted]');
    }
    chrome.storage.session
      .set({ [storageKey(navigation.currentEntry)]: { at, entries: recent, panelWasOpen } })
      .catch(() => {});
  }

  if (window === top) {
    addEventListener('pagehide', handOver, true);
    addEventListener('pageshow', () => navigation.activation?.from && takeOver(), true);
    // Only a listener from before the page's own can keep the panel's events from them.
    for (const type of 'pointerdown pointerup mousedown mouseup click touchstart touchend focus focusin blur focusout keydown'.split(
      ' ',
    )) {
      addEventListener(type, (event) => recorder.shield?.(event), { capture: true, passive: type.startsWith('touch') });
    }
  }
  return recorder;
})();

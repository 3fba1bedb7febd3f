// Keeps this frame's recent history in the isolated world, out of the page's reach.
/** @import {Carried, Entry, Recorder} from '../shared/types.js' */
globalThis.lookhereRecorder ??= (() => {
  const LIMITS = { logs: 500, errors: 100, requests: 20 };
  const LEVELS = ['debug', 'log', 'info', 'warn', 'error'];
  const CARRIED_MS = 120_000;
  const SECRET = /passw|pwd|secret|token|api.?key|\bt?otp|cv[vc]|\bcc-|card.?n|one-time|\bssn/i;

  /** @type {Recorder['entries']} */
  const entries = { logs: [], errors: [], requests: [] };
  /** @type {Recorder['steps']} */
  const steps = [];
  /** @type {number[]} */
  const calls = [];
  /** @type {Recorder['scripts']} */
  const scripts = [];
  const dropped = { logs: 0, errors: 0, requests: 0, steps: 0 };

  /** Low levels go first, or the commonest type of error. @param {Entry[]} list */
  function leastWanted(list) {
    if (list !== entries.errors) {
      for (const wanted of LEVELS) {
        const index = list.findIndex(({ level }) => level === wanted);
        if (index >= 0) return index;
      }
      return 0;
    }
    const kinds = [...Map.groupBy(list, ({ type }) => type).values()];
    return list.indexOf(kinds.sort((a, b) => b.length - a.length)[0][0]);
  }

  /** @param {Entry} entry */
  function keep(entry) {
    const part = /** @type {keyof typeof entries} */ (entry.part);
    const list = entries[part];
    /** @param {Entry} [other] */
    const repeats = (other) =>
      other?.message === entry.message && other?.level === entry.level && other?.stack === entry.stack;
    const twin =
      part === 'errors' ? list.findIndex(repeats) : part === 'logs' && repeats(list.at(-1)) ? list.length - 1 : -1;
    if (twin >= 0) entry.count = (entry.count ?? 1) + (list.splice(twin, 1)[0].count ?? 1);
    if (list.push(entry) > LIMITS[part]) dropped[part] += list.splice(leastWanted(list), 1)[0].count ?? 1;
  }

  /** Past the limit an earlier page's steps go whole. Else there is a gap after the load. @type {Recorder['keepStep']} */
  const keepStep = (step) => {
    if (steps.push(step) <= 100) return;
    const load = steps.findIndex(({ action }, index) => index && action === 'load');
    dropped.steps = load > 0 ? 0 : dropped.steps + 1;
    steps.splice(load > 0 ? 0 : 1, Math.max(load, 1));
  };

  /** @type {EventTarget | null} */
  let channel;
  /** @type {string | undefined} */
  let origin;
  const pull = () => void channel?.dispatchEvent(new Event('pull'));

  /** @param {Entry} entry */
  function receive(entry) {
    const { part, at, method, url, status = 0, error_message: failure, duration_ms = 0 } = entry;
    if (part === 'origin') origin = entry.message;
    else if (part === 'began') calls.push(at) > 100 && calls.shift();
    else keep(entry);
    if (part !== 'requests') return;
    calls.splice(
      calls.findIndex((began) => began >= at - duration_ms - 1),
      1,
    );
    const message = `${method} ${url} ${failure ?? status}`;
    if (status >= 400 || (failure && failure !== 'aborted'))
      keep({ part: 'errors', type: 'request', at, method, url, status, message });
  }

  /** @param {any} event */
  function openChannel(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    channel = event.relatedTarget;
    channel?.addEventListener('entries', (/** @type {any} */ { detail }) => detail?.forEach(receive));
  }
  addEventListener('lookhere-channel', openChannel, { once: true, capture: true });

  /** @param {{target: any, isTrusted: boolean}} event */
  function noteFailedLoad({ target, isTrusted }) {
    if (!isTrusted || target.nodeType !== 1) return;
    const address = target.currentSrc || target.getAttribute('src') || target.getAttribute('href');
    const parsed = address && URL.parse(address, document.baseURI);
    if (!parsed) return;
    const url = parsed.host ? `${parsed.protocol}//${parsed.host}${parsed.pathname.slice(0, 2000)}` : parsed.protocol;
    const status = /** @type {any} */ (performance.getEntriesByName(parsed.href).at(-1))?.responseStatus ?? 0;
    const message = `<${target.localName}> failed to load ${url}${status ? ` ${status}` : ''}`;
    pull();
    keep({ part: 'errors', type: 'resource', at: Date.now(), method: 'GET', url, status, message });
  }
  addEventListener('error', noteFailedLoad, true);

  // "Show password" turns a field into plain text, so what it was is noted as it happens.
  const wereSecret = new WeakSet();
  /** @type {Map<Node, string>} */
  const typed = new Map();
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === 'password') wereSecret.add(target);
  }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });

  /** @param {any} field */
  const isSecret = (field) =>
    /^(text|pass|tel|num)/.test(field?.type) &&
    (wereSecret.has(field) || SECRET.test(`${field.type} ${field.autocomplete} ${field.name} ${field.id}`));

  /** @param {any} event */
  function noteSecret(event) {
    const [field] = event.composedPath();
    if (!isSecret(field)) return;
    wereSecret.add(field);
    if (field.value && typed.set(field, field.value).size > 20) typed.delete([...typed.keys()][0]);
  }
  addEventListener('input', noteSecret, true);

  function secrets() {
    const fields = [...document.querySelectorAll('input')].filter(
      (field) => isSecret(field) || (field.type === 'hidden' && /^(?!\/|http).{16}/.test(field.value)),
    );
    return [...typed.values(), ...fields.map((field) => field.value)].filter((value) => value.length >= 4);
  }

  const selection = () => (isSecret(document.activeElement) ? '' : String(getSelection() ?? ''));

  /** @type {Recorder} */
  const recorder = {
    ...{ entries, steps, dropped, calls, scripts, pull, keepStep, isSecret, secrets, selection },
    late: document.readyState !== 'loading',
    originOf(submitter) {
      origin = undefined;
      if (submitter instanceof HTMLElement) channel?.dispatchEvent(new SubmitEvent('origin', { submitter }));
      return origin;
    },
    read: () => takeOver().then(() => ({ entries, steps, dropped, secrets: secrets(), selection: selection() })),
  };

  // A history entry's key names this tab and origin, with no need to wake the service worker.
  const storageKey = (/** @type {any} */ entry) => `carried:${entry?.key}`;

  async function takeOver() {
    pull();
    if (window !== top || !chrome.runtime?.id) return;
    const keys = [navigation.activation?.from, navigation.currentEntry].map(storageKey);
    /** @type {Record<string, Carried>} */
    const found = await chrome.storage.session.get(keys).then(Object, () => ({}));
    for (const [key, carried] of Object.entries(found)) {
      chrome.storage.session.remove(key);
      if (Date.now() - carried.at > CARRIED_MS) continue;
      [...carried.entries, ...Object.values(entries).flatMap((list) => list.splice(0))].forEach(keep);
      dropped.steps += carried.gap;
      [...carried.steps, ...steps.splice(0)].forEach(keepStep);
      if (carried.panelWasOpen) import(chrome.runtime.getURL('content/overlay.js')).then(({ restore }) => restore());
    }
  }

  function handOver() {
    if (!chrome.runtime?.id || !navigation.currentEntry) return;
    pull();
    const at = Date.now();
    const isRecent = (/** @type {{at: number}} */ entry) => at - entry.at < CARRIED_MS;
    const recent = Object.values(entries).flatMap((list) => list.splice(0).filter(isRecent).slice(-50));
    const taken = steps.splice(0);
    const isUseful = (recent.length || taken.length > 1) && [...recent, ...taken].some(isRecent);
    const panelWasOpen = Boolean(recorder.shield);
    if (!isUseful && !panelWasOpen) return;
    // The next page will not know these values.
    const known = secrets();
    const mask = (/** @type {string} */ key, /** @type {any} */ value) =>
      /message|name|value/.test(key)
        ? known.reduce((text, secret) => text?.replaceAll(secret, '[redacted]'), value)
        : value;
    const carried = {
      at,
      entries: recent,
      steps: isUseful ? taken : [],
      gap: isUseful ? dropped.steps : 0,
      panelWasOpen,
    };
    chrome.storage.session
      .set({ [storageKey(navigation.currentEntry)]: JSON.parse(JSON.stringify(carried, mask)) })
      .catch(() => {});
  }

  if (window === top) {
    // The page's own list of resources stops at 250, and a development server sends more.
    new PerformanceObserver((loaded) => {
      for (const load of /** @type {any[]} */ (loaded.getEntries()))
        if (/script|link|other/.test(load.initiatorType) && scripts.push(load) > 3000) scripts.shift();
    }).observe({ type: 'resource', buffered: true });
    addEventListener('pagehide', handOver, true);
    addEventListener('pageshow', () => navigation.activation?.from && takeOver(), true);
    // Only a listener from before the page's own can keep the panel's events from them.
    const shielded =
      'pointerdown pointerup mousedown mouseup click touchstart touchend focus focusin blur focusout keydown';
    for (const type of shielded.split(' '))
      addEventListener(type, (event) => recorder.shield?.(event), { capture: true, passive: type[0] === 't' });
  }
  return recorder;
})();

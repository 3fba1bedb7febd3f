// chrome.debugger, which gives trusted input and sees dialogs. It is attached only while a tab is shared.

/** @typedef {{type: string, message: string}} Dialog */
/** @typedef {(method: string, params: any) => void} Listener */

/** @type {Map<number, Promise<boolean>>} */
const attachments = new Map();
/** @type {Map<number, Dialog>} */
export const openDialogs = new Map();
/** @type {Set<{tabId: number, listener: Listener}>} */
const listening = new Set();

/** @type {Map<number, {inFlight: number, endedAt: number}>} */
const inputs = new Map();
/** How long after an agent's input a press in the bar may still be its echo. */
const INPUT_ECHO_MS = 500;

export const DETACHED = 'Lookhere.detached';

/**
 * Fails, for one, while another extension has a frame in the page. It is tried again at the next call.
 * @param {number} tabId
 * @returns {Promise<boolean>}
 */
export function attach(tabId) {
  const attaching =
    attachments.get(tabId) ??
    withLock(tabId, async () => {
      // An earlier worker may have left it attached, which the commands then show.
      await chrome.debugger.attach({ tabId }, '1.3').catch(() => {});
      // In a background tab, input takes seconds unless the page believes that it has the focus.
      const enabling = Promise.all([
        send(tabId, 'Page.enable'),
        send(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: true }),
      ]);
      // Behind an open dialog they do not answer, though a refusal comes at once.
      const isAttached = await Promise.race([enabling, new Promise((resolve) => setTimeout(resolve, 1000))]).then(
        () => true,
        () => false,
      );
      if (!isAttached) attachments.delete(tabId);
      return isAttached;
    });
  attachments.set(tabId, attaching);
  return attaching;
}

/**
 * Another extension's frame can bar every command with no detach event.
 * The browser answers this one itself, so neither a dialog nor a busy page holds it up.
 * @param {number} tabId
 */
export async function takesCommands(tabId) {
  await send(tabId, 'Page.getNavigationHistory').catch(() => {});
  return attachments.has(tabId);
}

/** @param {number} tabId */
export function detach(tabId) {
  noteDetached(tabId);
  return withLock(tabId, () => chrome.debugger.detach({ tabId }).catch(() => {}));
}

/**
 * @template T
 * @param {number} tabId
 * @param {() => Promise<T>} work
 */
const withLock = async (tabId, work) => navigator.locks.request(`debugger:${tabId}`, work);

/** @param {number | undefined} tabId */
export function noteDetached(tabId = chrome.tabs.TAB_ID_NONE) {
  attachments.delete(tabId);
  noteEvent(tabId, DETACHED, {});
}

/**
 * @param {number | undefined} tabId
 * @param {string} method
 * @param {any} params
 */
export function noteEvent(tabId = chrome.tabs.TAB_ID_NONE, method, params) {
  if (method === 'Page.javascriptDialogOpening') openDialogs.set(tabId, { type: params.type, message: params.message });
  if (method === 'Page.javascriptDialogClosed' || method === DETACHED) openDialogs.delete(tabId);
  for (const one of [...listening]) if (one.tabId === tabId) one.listener(method, params);
}

/**
 * @param {number} tabId
 * @param {Listener} listener
 * @param {AbortSignal} until
 */
export function listen(tabId, listener, until) {
  const one = { tabId, listener };
  if (!until.aborted) listening.add(one);
  until.addEventListener('abort', () => listening.delete(one));
}

/** The clipboard is the user's, and is not shared with the tab. @param {Record<string, any>} input */
function pastes({ key = '', code, windowsVirtualKeyCode: keyCode, modifiers = 0, commands = [], button }) {
  const isV = key.toLowerCase() === 'v' || code === 'KeyV' || keyCode === 86;
  const isInsert = key === 'Insert' || code === 'Insert' || keyCode === 45;
  return (
    (isV && (modifiers & 6) > 0) ||
    isInsert ||
    key === 'Paste' ||
    button === 'middle' ||
    /paste|yank/i.test(String(commands))
  );
}

/**
 * @param {number} tabId
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
export async function send(tabId, method, params = {}) {
  if (method.startsWith('Input.') && pastes(params))
    throw new Error('Pasting is refused: the user’s clipboard is not shared.');
  const sending = chrome.debugger.sendCommand({ tabId }, method, params).catch(({ message }) => {
    // Chrome gives a protocol error as JSON.
    if (message.startsWith('{')) throw new Error(JSON.parse(message).message);
    // Any other refusal means that the attachment is of no more use.
    attachments.delete(tabId);
    throw new Error(message);
  });
  if (!method.startsWith('Input.')) return sending;
  const input = inputs.get(tabId) ?? { inFlight: 0, endedAt: 0 };
  inputs.set(tabId, input);
  input.inFlight++;
  return sending.finally(() => Object.assign(input, { inFlight: input.inFlight - 1, endedAt: Date.now() }));
}

/** An agent's input is trusted too, so only this tells it from the user's. @param {number} tabId */
export function hasAgentInput(tabId) {
  const { inFlight = 0, endedAt = 0 } = inputs.get(tabId) ?? {};
  return inFlight > 0 || Date.now() - endedAt < INPUT_ECHO_MS;
}

// What a panel can ask of the worker.
import { placeOf } from '../shared/place.js';
import { captureTab } from './capture.js';
import { keepConnected, reconnect } from './connection.js';
import { discardKept } from './outbox.js';
import { refreshPanels } from './panels.js';
import { send } from './send.js';
import { call, setServerAddress } from './server.js';
import { readState, updateState } from './tab-state.js';
import { changeGrant, mintLink, originOf, share, sharedGrantOf, stopSharing } from './tabs/grants.js';
import { stopSharingTab } from './tabs/sharing.js';
import { reloadExtension } from './update.js';

/** @typedef {{tabId: number, place: string, url: string}} Asker */

/**
 * @param {Asker} asker
 * @param {string | null} projectId null to let the URL decide
 */
async function chooseProject({ place }, projectId) {
  const { sessionId } = await readState(place);
  if (sessionId) await call('PATCH', `/sessions/${sessionId}`, { project_id: projectId });
  else await updateState(place, () => ({ projectId }));
}

/** @param {Asker} asker */
async function createProject(asker) {
  const { host, origin } = new URL(asker.url);
  const project = await call('POST', '/projects', { name: host, url_patterns: [`${origin}/*`] });
  await chooseProject(asker, (await readState(asker.place)).sessionId ? project.id : null);
}

/**
 * @param {Asker} asker
 * @param {string} method
 * @param {string} route under the tab's session
 * @param {object} [body]
 */
async function callSession({ place }, method, route, body) {
  return call(method, `/sessions/${(await readState(place)).sessionId}/${route}`, body);
}

/** @param {number} tabId */
function requireShared(tabId) {
  const grant = sharedGrantOf(tabId);
  if (!grant) throw new Error('This tab is no longer shared.');
  return grant;
}

/** @param {Asker} asker */
async function replay({ tabId, place, url }) {
  const grant = await share(tabId, originOf(url), true);
  try {
    await call('POST', '/internal/replay', { grant: grant.id, session_id: (await readState(place)).sessionId });
  } finally {
    await stopSharing(grant);
  }
}

/** @param {Blob} blob */
function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}

/** @type {Record<string, (asker: Asker, value: any) => Promise<unknown>>} */
const REQUESTS = {
  send: ({ tabId, place }, sending) => send(tabId, place, sending).finally(() => void keepConnected()),
  review: ({ tabId }, pins) => captureTab(tabId, { screenshot: true, dom: true, pins }),
  newSession: ({ place }) => updateState(place, () => ({ thread: '', sessionId: '' })),
  brief: (asker) => callSession(asker, 'GET', 'brief'),
  stop: async (asker) => void (await callSession(asker, 'POST', 'cancel')),
  retry: async (asker) => void (await callSession(asker, 'POST', 'retry')),
  answer: async (asker, { questionId, optionId }) =>
    void (await callSession(asker, 'POST', `permissions/${encodeURIComponent(questionId)}`, { option_id: optionId })),
  image: async (_, path) => dataUrl(await call('GET', /^\/images\/\w+$/.exec(path)?.[0] ?? '/images/')),
  share: async ({ tabId, url }) => void (await share(tabId, originOf(url), false)),
  stopSharing: ({ tabId }) => stopSharingTab(tabId),
  shareRemotely: ({ tabId }, remote) => changeGrant(requireShared(tabId), { remote }),
  link: async ({ tabId }) =>
    `${(await call('GET', '/internal/remote')).public_url}/t/${await mintLink(requireShared(tabId))}/agents.md`,
  replay,
  chooseProject,
  createProject,
  discard: (_, key) => discardKept(key),
  setAddress: (_, typed) => setServerAddress(typed).then(reconnect),
  reloadExtension: ({ tabId }) => reloadExtension(tabId),
  refresh: async () => {},
};

/**
 * The panel has its new view by the time it gets the answer.
 * @param {{request: string, value: unknown}} message
 * @param {chrome.tabs.Tab} tab
 */
export async function answerPanel({ request, value }, tab) {
  try {
    return await REQUESTS[request](
      { tabId: tab.id ?? chrome.tabs.TAB_ID_NONE, place: placeOf(tab), url: tab.url ?? '' },
      value,
    );
  } finally {
    await refreshPanels();
  }
}

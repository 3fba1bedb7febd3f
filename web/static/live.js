import { morph } from './morph.js';

const RECONNECT_MS = 1000;

/** @type {Promise<void>} */
let lastRefresh = Promise.resolve();
let refreshIsWaiting = false;

/** Brings the page up to date. Calls made during a refresh share the next one. */
export function refresh() {
  if (!refreshIsWaiting) {
    refreshIsWaiting = true;
    lastRefresh = lastRefresh
      .then(() => {
        refreshIsWaiting = false;
        return redraw();
      })
      // The socket notices a server that is gone, and refreshes when it is back.
      .catch(() => {});
  }
  return lastRefresh;
}

async function redraw() {
  const response = await fetch(location.href, { headers: { Accept: 'text/html' } });
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  const atEnd = followedLists().filter((list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40);
  document.title = fresh.title;
  morph(document.body, fresh.body);
  atEnd.forEach(scrollToEnd);
}

const followedLists = () => [...document.querySelectorAll('[data-follow]')];

/** @param {Element} list */
function scrollToEnd(list) {
  list.scrollTop = list.scrollHeight;
}

/** @param {{type: string, session_id?: string}} change */
function concernsThisPage({ type, session_id }) {
  if (type === 'activity') return location.pathname === '/activity';
  return !session_id || location.pathname === '/' || location.pathname === `/chat/${session_id}`;
}

/** @param {string} text */
function showConnection(text) {
  document.getElementById('connection')?.replaceChildren(text);
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}/internal/changes`);
  socket.onopen = () => {
    showConnection('');
    refresh();
  };
  socket.onmessage = (event) => {
    if (JSON.parse(event.data).some(concernsThisPage)) refresh();
  };
  socket.onclose = () => {
    showConnection('The server has stopped. Run lookhere, and this page will catch up.');
    setTimeout(connect, RECONNECT_MS);
  };
}

export function followChanges() {
  followedLists().forEach(scrollToEnd);
  connect();
}

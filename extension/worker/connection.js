// One WebSocket tells the worker what changed. It is held only while a panel is open or a capture waits.
import { deliverKept, hasDeliverable } from './outbox.js';
import { hasPanels, refreshPanels } from './panels.js';
import { requireLookhere, serverAddress } from './server.js';

const RETRY_MS = 1000;
// Chrome ends a worker after 30 quiet seconds, and only a message counts as activity.
const KEEP_AWAKE_MS = 20_000;

/** @type {WebSocket | undefined} */
let socket;
let running = false;

const isWanted = async () => hasPanels() || hasDeliverable();

export async function keepConnected() {
  if (socket?.readyState === WebSocket.OPEN) deliverKept().then(refreshPanels);
  if (running) return;
  running = true;
  while (await isWanted()) {
    // A failed WebSocket would be listed among the extension's errors; a failed fetch is not.
    await requireLookhere().then(listenUntilClosed, () => {});
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  running = false;
}

export function reconnect() {
  socket?.close();
}

async function listenUntilClosed() {
  const opened = new WebSocket(`${(await serverAddress()).replace('http', 'ws')}/internal/changes`);
  socket = opened;
  const awake = setInterval(async () => ((await isWanted()) ? opened.send('awake') : opened.close()), KEEP_AWAKE_MS);
  opened.onopen = () => deliverKept().then(refreshPanels);
  opened.onmessage = () => refreshPanels();
  await new Promise((resolve) => opened.addEventListener('close', resolve));
  clearInterval(awake);
  refreshPanels();
}

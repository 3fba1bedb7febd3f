// The page's end of the private channel to recorder/channel.js.
/** @import {Entry} from '../shared/types.js' */
import { LIMITS } from '../shared/cut.js';
import { restoreGroups, saveGroups } from './last-match.js';
import { apply, CustomEvent, dispatchEvent, now, postTask } from './natives.js';

const BATCH_SIZE = 2000;
/** @type {SchedulerPostTaskOptions} */
const WHEN_IDLE = { priority: 'background', delay: 1000 };
/** Only the latest requests are kept. The rest is room for those that only their stack shows to be a dev server's. */
const MAX_UNREAD_STACKS = 2 * LIMITS.requests;

/** Only the recorder gets this node, so the page can neither hear nor forge what is sent on it. */
const channel = document.createTextNode('');

/**
 * Crossing to the recorder's world is slow, so entries wait until it asks, the page is idle or they pile up.
 * @type {Entry[]}
 */
let batch = [];
/** Writing a stack out is slow too, and is spared for an entry that later ones push out. @type {(() => void)[]} */
let unreadStacks = [];
let isRecording = false;
let isFlushDue = false;

/** Offers the channel to the recorder, and returns whether one took it. */
export function openChannel() {
  const offer = new MouseEvent('lookhere-channel', { relatedTarget: channel, cancelable: true });
  onRequest('pull', flush);
  return !window.dispatchEvent(offer);
}

/**
 * Listens for a request from the recorder. Call it only at the start, before the page has run.
 * @param {string} type
 * @param {(event: Event) => void} answer
 */
export function onRequest(type, answer) {
  channel.addEventListener(type, answer);
}

export function flush() {
  const [detail, unread] = [batch, unreadStacks];
  batch = [];
  unreadStacks = [];
  for (const read of unread) read();
  if (detail.length) apply(dispatchEvent, channel, [new CustomEvent('entries', { detail })]);
}

function flushWhenIdle() {
  isFlushDue = true;
  postTask(() => {
    isFlushDue = false;
    flush();
  }, WHEN_IDLE);
}

/**
 * Queues the entry that `build` returns, if any. What is logged while it runs is not recorded.
 * @param {() => Omit<Entry, 'at'> | void} build
 * @param {() => string | undefined} [readStack] gives its stack later, if it has none
 */
export function record(build, readStack) {
  if (isRecording) return;
  const groups = saveGroups();
  isRecording = true;
  try {
    const entry = /** @type {Entry | undefined} */ (build());
    if (!entry) return;
    entry.at = now();
    batch.push(entry);
    if (readStack && !entry.stack) unreadStacks.push(() => (entry.stack = readStack()));
    if (unreadStacks.length > MAX_UNREAD_STACKS) unreadStacks.shift();
    if (batch.length >= BATCH_SIZE) flush();
    else if (!isFlushDue) flushWhenIdle();
  } catch {
    // The page must never see a failure of ours.
  } finally {
    isRecording = false;
    restoreGroups(groups);
  }
}

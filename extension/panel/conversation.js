/** @import {Conversation, Letter, View} from '../shared/types.js' */
import { byId, linkButton, make, updateChildren } from './dom.js';
import { attempt } from './problem.js';

/**
 * Stays on screen while the server is down.
 * @type {Conversation | null}
 */
let lastKnown = null;

/**
 * @param {View} view
 * @param {string[]} sending the words that are on their way
 */
export function showConversation(view, sending) {
  if (view.server || lastKnown?.id !== view.sessionId) lastKnown = view.server?.conversation ?? null;
  const scroller = byId('content');
  const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
  const list = byId('conversation');
  const stored = lastKnown?.messages ?? [];
  // The server's word of a message can come before the worker's answer does.
  const arrived = view.kept.at(-1)?.words ?? stored.at(-1)?.content;
  updateChildren(list, [
    ...stored.map(storedTurn),
    ...view.kept.map(keptTurn),
    ...sending.filter((words) => words !== arrived).map((words) => turn(words, 'Sending…')),
  ]);
  if (list.checkVisibility() && (wasAtEnd || sending.length)) scroller.scrollTop = scroller.scrollHeight;
}

/**
 * @param {string} words
 * @param {string} note
 * @param {Node | string} [corner]
 */
function turn(words, note, corner = '') {
  return make(
    'div',
    { className: 'turn' },
    make('p', { className: 'words', dir: 'auto' }, words),
    corner,
    make('p', { className: 'note' }, note),
  );
}

/** @param {Conversation['messages'][number]} message */
function storedTurn({ content, attached, timestamp }) {
  const clock = new Date(timestamp).toLocaleTimeString([], { timeStyle: 'short' });
  return turn(
    content,
    attached.length ? `Saved with ${attached.join(', ')}` : 'Saved',
    make('time', { dateTime: timestamp }, clock),
  );
}

/** @param {Letter} letter */
function keptTurn({ key, words, refusal }) {
  const note = refusal
    ? `The server refused this: ${refusal}`
    : 'Kept in this browser. It will be delivered when the server is back.';
  const element = turn(
    words,
    note,
    Object.assign(
      linkButton('Discard', () => attempt('discard', key)),
      { value: key },
    ),
  );
  element.classList.add('waiting');
  return element;
}

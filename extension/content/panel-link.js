/** @import {Overlay} from './overlay.js' */
/** @import {PageReading, PageState} from '../shared/types.js' */
import { Drawing } from './drawing.js';
import { maskedUrl, readPage } from './reading.js';
import { Shield } from './shield.js';

const MARGIN = 24;
const SELECTION_PREVIEW = 200;

/**
 * Does in the page what the panel and the service worker ask, until the panel closes.
 * @param {Overlay} overlay
 * @param {chrome.runtime.Port} port from the panel
 */
export function linkPanel(overlay, port) {
  const { signal } = overlay;
  if (signal.aborted) return;
  const drawing = new Drawing(overlay, tellPanel);
  const shield = new Shield(overlay, drawing);
  const selection = () => lookhereRecorder.selection() || overlay.selection;
  let url = maskedUrl();

  function tellPanel() {
    /** @type {PageState} */
    const state = {
      url,
      selection: selection().slice(0, SELECTION_PREVIEW),
      late: lookhereRecorder.late,
      drawing: drawing.active,
      strokes: drawing.counts.stroke_count,
      room: innerHeight - MARGIN,
    };
    port.postMessage(state);
  }

  /** @type {Record<string, (value: any) => void>} */
  const panelCommands = {
    close: () => overlay.close(),
    draw: (active) => drawing.setActive(active),
    clearDrawing: () => drawing.clear(),
    focusChanged: (hasFocus) => shield.panelFocusChanged(hasFocus),
    hasDraft: (hasDraft) => Object.assign(shield, { hasDraft }),
    height: (pixels) => overlay.frame.style.setProperty('height', `${pixels}px`),
    sent: () => {
      overlay.selection = '';
      tellPanel();
    },
  };

  /** @type {Record<string, (value: any) => unknown>} */
  const workerCommands = {
    hide: () => {
      overlay.dialog.classList.add('unseen');
      return painted();
    },
    show: () => overlay.dialog.classList.remove('unseen'),
    /** @returns {PageReading} */
    read: (withDom) => ({ ...readPage(overlay.host, withDom), selection: selection(), drawn: drawing.counts }),
  };

  /** @type {(message: {command: string, value: unknown}, sender: unknown, answer: (result: unknown) => void) => true} */
  const answerWorker = ({ command, value }, _, answer) => {
    Promise.resolve(workerCommands[command](value)).then(answer);
    return true;
  };

  port.onMessage.addListener(({ command, value }) => panelCommands[command](value));
  port.onDisconnect.addListener(() => overlay.close());
  chrome.runtime.onMessage.addListener(answerWorker);
  signal.addEventListener('abort', () => chrome.runtime?.onMessage.removeListener(answerWorker));
  addEventListener('resize', tellPanel, { signal });
  document.addEventListener(
    'selectionchange',
    () => {
      overlay.selection = selection();
      tellPanel();
    },
    { signal },
  );
  navigation.addEventListener(
    'currententrychange',
    () => {
      url = maskedUrl();
      tellPanel();
    },
    { signal },
  );
  tellPanel();
}

/** Resolves once a change is on screen, or the tab is hidden and nothing will be painted. */
function painted() {
  return new Promise((resolve) => {
    if (document.hidden) resolve(undefined);
    document.addEventListener('visibilitychange', () => resolve(undefined), { once: true });
    requestAnimationFrame(() => requestAnimationFrame(resolve));
  });
}

/** @import {Overlay} from './overlay.js' */
/** @import {Aim, FromClick, Marking, PageReading, PageState} from '../shared/types.js' */
import { stacksIn } from '../shared/stacks.js';
import { Drawing } from './drawing.js';
import { Hiding } from './hiding.js';
import { selectedElements } from './marks/selected.js';
import { SelectionWatch } from './marks/selection-watch.js';
import { Still } from './moment/still.js';
import { Picking } from './picking.js';
import { forgetMarked, probe } from './pins.js';
import { maskedUrl, readPage } from './reading.js';
import { Shield } from './shield.js';
import { forgetMaps, mapsFor } from './source-maps.js';
import { addSurface } from './surface.js';

const SELECTION_PREVIEW = 200;

/**
 * Does in the page what the panel and the service worker ask, until the panel closes.
 * @param {Overlay} overlay
 * @param {chrome.runtime.Port} port from the panel
 */
export function linkPanel(overlay, port) {
  const { signal } = overlay;
  if (signal.aborted) return;
  const surface = addSurface(overlay);
  const drawing = new Drawing(overlay, surface, {
    onChange: tellPanel,
    onStroke(stroke, gesture) {
      port.postMessage({ strokes: drawing.kept });
      if (gesture) mark({ by: 'stroke', gesture }, stroke);
      else tellMarking({ by: 'stroke', stroke, found: [] });
    },
  });
  const picking = new Picking(overlay, surface, { onChange: tellPanel, onAim: mark });
  const selected = new SelectionWatch(signal, () => {
    // Our showModal() clears the selection, and what held it then stands.
    if (lookhereRecorder.selection() || !overlay.selection) overlay.selected = selectedElements(overlay.pageFocus);
    mark({ by: 'selection' });
  });
  const still = new Still(overlay, tellPanel);
  const hiding = new Hiding(overlay);
  const shield = new Shield(overlay, [drawing, picking]);
  /** @param {import('../shared/types.js').Pin[]} pins */
  const fetchMapsAhead = (pins = []) => lookhereRecorder.read().then((recording) => mapsFor(stacksIn(recording, pins)));
  const selection = () => lookhereRecorder.selection() || overlay.selection;
  let url = maskedUrl();
  let isRestored = false;
  let markingCount = 0;

  /** @param {Marking} marking */
  function tellMarking(marking) {
    if (marking.by !== 'hover') markingCount++;
    port.postMessage({ marking });
  }

  /**
   * @param {Aim} aim
   * @param {number} [stroke]
   */
  function mark(aim, stroke) {
    const look = () => probe({ ...aim, atClick: still.isShown }, overlay.selected) ?? [];
    // Over a modal a hit test moves the focus, which can lose a key. A frame only says where to look for a selection.
    const needsHitTest = aim.gesture || overlay.selected.some((holder) => !(holder instanceof HTMLIFrameElement));
    const found = needsHitTest ? overlay.lookBeneath(look) : look();
    if (aim.by !== 'hover' || found[0]?.inner) tellMarking({ by: aim.by, stroke, found });
    return found;
  }

  function tellPanel() {
    /** @type {PageState} */
    const state = {
      url,
      selection: selection().slice(0, SELECTION_PREVIEW),
      late: lookhereRecorder.late,
      drawing: drawing.active,
      strokes: drawing.counts.stroke_count,
      picking: picking.active,
      moment: still.isShown ? 'shown' : still.isOffered ? 'offered' : undefined,
      locked: overlay.isAside,
      dock: overlay.dock,
      room: overlay.room,
    };
    port.postMessage({ state });
  }

  let onLocked = () => {};
  overlay.onAside = (aside) => {
    shield.asideChanged(aside);
    tellPanel();
    return new Promise((resolve) => {
      onLocked = () => resolve(undefined);
      if (!aside) onLocked();
    });
  };
  signal.addEventListener('abort', () => onLocked());
  overlay.onUserKey = (pressed) => {
    shield.noteWriting();
    port.postMessage({ pressed });
  };

  /** @type {Record<string, (value: any) => void>} */
  const panelCommands = {
    locked: () => onLocked(),
    typed: (isComposing) => {
      overlay.typedAt = isComposing ? Number.POSITIVE_INFINITY : performance.now();
    },
    close: () => overlay.leave(),
    stay: () => overlay.isLeaving && overlay.stay(),
    sending: (isSending) => overlay.setSending(isSending),
    needsPicture: () => {
      if (!still.isShown && (overlay.click?.changes.hasChanged ?? true)) hiding.hideAhead();
    },
    restoreStrokes: (kept) => drawing.restore(kept),
    restored: () => {
      isRestored = true;
    },
    tool: (name) => {
      drawing.setActive(name === 'draw');
      picking.setActive(name === 'pick');
    },
    outline: (found) => picking.showOutline(found),
    outlines: (outlines) => picking.showPins(outlines),
    described: fetchMapsAhead,
    flush: () => {
      selected.flush();
      port.postMessage({ flushed: true });
    },
    useMoment: (isShown) => {
      still.setShown(isShown);
      while (drawing.counts.stroke_count) drawing.undo();
      selected.changed();
      tellPanel();
    },
    undoStroke: () => drawing.undo(),
    clearDrawing: () => drawing.clear(),
    focusChanged: (hasFocus) => {
      shield.panelFocusChanged(hasFocus);
      overlay.click?.changes.compare();
      // DevTools can restyle the page with no trace in it.
      if (!document.hasFocus()) overlay.click?.freshness.doubt();
      // This document hears nothing of a selection in a frame, nor of the focus going there.
      if (document.activeElement instanceof HTMLIFrameElement) overlay.notePageFocus();
      if (hasFocus && !overlay.selection && overlay.pageFocus instanceof HTMLIFrameElement) selected.changed();
    },
    hasDraft: (hasDraft) => {
      if (hasDraft && !shield.hasDraft) fetchMapsAhead();
      shield.hasDraft = hasDraft;
    },
    height: (pixels) => overlay.frame.style.setProperty('height', `${pixels}px`),
    dock: (dock) => {
      overlay.moveTo(dock);
      tellPanel();
    },
    sent: (full) => {
      if (full) still.discard();
      overlay.selection = '';
      selected.changed();
      forgetMaps();
      tellPanel();
    },
  };

  /** @type {(reading: ReturnType<typeof readPage>) => PageReading} */
  const withMarks = (reading) => ({
    ...reading,
    clickedAt: still.isShown && reading === overlay.click?.reading ? overlay.click.at : undefined,
    selection: selection(),
    drawn: drawing.counts,
    pinBoxes: picking.boxes,
  });

  /** @type {Record<string, (value: any) => unknown>} */
  const workerCommands = {
    isReady: () => isRestored,
    countMarkings: () => {
      selected.flush();
      return markingCount;
    },
    /** @returns {FromClick | undefined} */
    fromClick: (knownAt) => {
      const { click, picture } = overlay;
      if (!click || !picture || !(still.isShown || click.freshness.isFresh)) return;
      const { dom, ...reading } = withMarks(click.reading);
      return {
        at: click.at,
        reading,
        bulk: knownAt === click.at ? undefined : { jpeg: picture, dom },
        shapes: { cssWidth: reading.page.viewport?.width ?? innerWidth, strokes: drawing.shapes, pins: picking.shapes },
      };
    },
    hide: () => hiding.hide(),
    show: () => hiding.show(),
    read: (withDom) => withMarks(withDom && still.isShown && overlay.click ? overlay.click.reading : readPage(withDom)),
    maps: mapsFor,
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
  signal.addEventListener('abort', forgetMaps);
  signal.addEventListener('abort', forgetMarked);
  addEventListener('resize', tellPanel, { signal });
  overlay.onRoomChange = tellPanel;
  document.addEventListener(
    'selectionchange',
    () => {
      overlay.selection = selection();
      selected.changed();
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
  selected.changed();
}

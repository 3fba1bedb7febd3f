/** @import {PageReading} from '../shared/types.js' */
import { masker } from '../shared/redact.js';
import { snapshotDom } from './dom-snapshot.js';
import { secretValues } from './secret-fields.js';

const pageSecrets = () => [...lookhereRecorder.secrets(), ...secretValues(document)];

export const maskedUrl = () => masker(pageSecrets())(location.href);

/**
 * Reads the top frame for a capture.
 * @param {Element} ownElement
 * @param {boolean} withDom
 * @returns {Omit<PageReading, 'selection' | 'drawn'>}
 */
export function readPage(ownElement, withDom) {
  const known = pageSecrets();
  const snapshot = withDom ? snapshotDom(ownElement, known) : undefined;
  return {
    page: {
      url: location.href,
      title: document.title,
      viewport: {
        width: innerWidth,
        height: innerHeight,
        device_pixel_ratio: devicePixelRatio,
        scroll_x: scrollX,
        scroll_y: scrollY,
      },
      user_agent: navigator.userAgent,
      loaded_at: new Date(performance.timeOrigin).toISOString(),
    },
    late: lookhereRecorder.late,
    secrets: snapshot?.secrets ?? known,
    dom: snapshot && { html: snapshot.html, text: snapshot.text },
  };
}

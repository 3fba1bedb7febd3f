/** @import {Bundle, Entry, PageReading, Recording, SentEntry} from '../shared/types.js' */
import { cutChars, LIMITS } from '../shared/cut.js';
import { masker } from '../shared/redact.js';

/** @type {Record<string, number>} */
const LEVEL_WEIGHTS = { debug: -1, warn: 1, error: 2 };

/**
 * Merges the frames' recordings with the page's reading into a full bundle, redacted and within the limits.
 * @param {PageReading} reading
 * @param {Recording[]} recordings the top frame's first
 * @returns {Bundle}
 */
export function buildBundle(reading, recordings) {
  const mask = masker([...reading.secrets, ...recordings.flatMap(({ secrets }) => secrets)]);
  /** @param {string} text */
  const clean = (text) => cutChars(mask(text), LIMITS.entryChars).text;
  /** @param {Entry} entry @returns {SentEntry} */
  const toSend = ({ part, at, ...fields }) => {
    for (const key of /** @type {const} */ (['message', 'stack', 'url', 'error_message']))
      fields[key] &&= clean(fields[key]);
    return { captured_at: new Date(at).toISOString(), ...fields };
  };
  const ownErrors = new Set(recordings[0]?.entries.errors);
  const logs = merge(recordings, 'logs', ({ level = '' }) => LEVEL_WEIGHTS[level] ?? 0);
  // A noisy embed must not push out the errors of the page itself.
  const errors = merge(recordings, 'errors', (entry) => Number(ownErrors.has(entry)));
  const requests = merge(recordings, 'requests', () => 0);
  const selected = reading.selection || recordings.find(({ selection }) => selection)?.selection || '';
  const selection = cutChars(mask(selected), LIMITS.selectionChars);
  const omitted = {
    selected_text: selection.lost,
    dom_html: reading.dom?.html.lost ?? 0,
    dom_text: reading.dom?.text.lost ?? 0,
    console_logs: logs.dropped,
    page_errors: errors.dropped,
    network_activity: requests.dropped,
  };
  return {
    schema: 'lookhere.diagnostic.v1',
    captured_at: new Date().toISOString(),
    page: { ...reading.page, url: clean(reading.page.url), title: clean(reading.page.title) },
    selected_text: selection.text,
    dom_snapshot: reading.dom && { html: reading.dom.html.text, text: reading.dom.text.text },
    console_logs: logs.kept.map(toSend),
    page_errors: errors.kept.map(toSend),
    network_activity: requests.kept.map(toSend),
    focus_annotation: reading.drawn,
    elements: [],
    steps: [],
    omitted: Object.fromEntries(Object.entries(omitted).filter(([, amount]) => amount > 0)),
  };
}

/**
 * Puts one part of every frame in time order. Past the limit the lightest go, oldest first.
 * @param {Recording[]} recordings
 * @param {Entry['part']} part
 * @param {(entry: Entry) => number} weigh
 */
function merge(recordings, part, weigh) {
  const all = recordings.flatMap(({ entries }) => entries[part]).sort((a, b) => a.at - b.at);
  const excess = all.toSorted((a, b) => weigh(a) - weigh(b)).slice(0, Math.max(0, all.length - LIMITS[part]));
  const gone = new Set(excess);
  const counts = [...recordings.map(({ dropped }) => dropped[part]), ...excess.map(({ count = 1 }) => count)];
  return { kept: all.filter((entry) => !gone.has(entry)), dropped: counts.reduce((sum, count) => sum + count, 0) };
}

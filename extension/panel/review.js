// "Review capture": the very capture that Send will deliver, part by part.
/** @import {Capture, Part} from '../shared/types.js' */
import { byId, linkButton, make } from './dom.js';

const SHOWN_CHARS = 200_000;

/** @type {<T>(entries: T[] | undefined, line: (entry: T) => string) => [string, string]} */
const listed = (entries = [], line) => {
  const lines = entries.map(line);
  return [lines.length ? `${lines.length} · ${lines.at(-1)}` : '', lines.join('\n')];
};

/**
 * Each part's name, and how to get its one-line summary and its whole content.
 * @type {[Part, string, (capture: Capture) => [string, string | HTMLElement]][]}
 */
const PARTS = [
  [
    'screenshot',
    'Screenshot',
    ({ images: [image] }) =>
      image
        ? [
            'the visible page, without this panel',
            make('img', { alt: 'The screenshot', src: `data:${image.media_type};base64,${image.data_base64}` }),
          ]
        : ['', ''],
  ],
  ['page', 'Page', ({ bundle }) => [bundle.page.url, JSON.stringify(bundle.page, null, 2)]],
  ['selected_text', 'Selected text', ({ bundle }) => [bundle.selected_text.slice(0, 200), bundle.selected_text]],
  [
    'page_errors',
    'Errors',
    ({ bundle }) => listed(bundle.page_errors, ({ message, stack }) => [message, stack].join('\n').trim()),
  ],
  [
    'console_logs',
    'Console',
    ({ bundle }) => listed(bundle.console_logs, ({ level, message }) => `${level}: ${message}`),
  ],
  [
    'network_activity',
    'Network',
    ({ bundle }) =>
      listed(
        bundle.network_activity,
        ({ method, url, status, error_message }) => `${method} ${url} ${error_message ?? status}`,
      ),
  ],
  [
    'steps',
    'Steps',
    ({ bundle }) =>
      listed(bundle.steps, ({ action, name, selector, url, key, value }) =>
        [action, url ?? (name || selector), key ?? value].filter(Boolean).join(' '),
      ),
  ],
  ['elements', 'Pins', ({ bundle }) => listed(bundle.elements, ({ selector, html }) => `${selector}\n${html}`)],
  ['source_maps', 'Source maps', ({ source_maps }) => listed(source_maps, ({ script_url }) => script_url)],
  [
    'dom_snapshot',
    'DOM',
    ({ bundle: { dom_snapshot: dom } }) =>
      dom ? [`${Math.ceil(dom.html.length / 1000)} kB of HTML, and the page’s text`, dom.html] : ['', ''],
  ],
];

/** @param {string} text */
export function showReviewNote(text) {
  byId('review').replaceChildren(make('p', {}, text));
}

/**
 * @param {Capture} capture
 * @param {{isFollowUp: boolean, removed: Set<Part>, onChange: () => void}} choices
 */
export function showReview(capture, { isFollowUp, removed, onChange }) {
  showReviewNote(
    isFollowUp
      ? '“Send” carries only the page’s address, title and selected text. “Full recapture & send” carries all of this.'
      : 'This is what will be sent, with secrets masked. Open a part to read it.',
  );
  for (const [part, name, describe] of PARTS) {
    const [summary, content] = describe(capture);
    const shown = typeof content === 'string' ? make('pre', { tabIndex: 0 }, shorten(content) || 'Nothing.') : content;
    const details = make(
      'details',
      {},
      make('summary', {}, make('strong', {}, name), make('span', {}, summary.slice(0, 200) || 'none')),
      shown,
    );
    const button = linkButton('', () => {
      if (!removed.delete(part)) removed.add(part);
      showChoice();
      onChange();
    });
    const row = make('div', { className: 'part' }, details, button);
    const showChoice = () => {
      button.textContent = row.classList.toggle('removed', removed.has(part)) ? 'Restore' : 'Remove';
      button.ariaLabel = `${button.textContent} ${name}`;
    };
    showChoice();
    byId('review').append(row);
  }
}

/** @param {string} text */
function shorten(text) {
  return text.length > SHOWN_CHARS
    ? `${text.slice(0, SHOWN_CHARS)}\n… and ${text.length - SHOWN_CHARS} more characters`
    : text;
}

/** @import {Capture, Part} from './types.js' */
import { cutChars, LIMITS } from './cut.js';

/**
 * What a follow-up carries of a capture.
 * @param {Capture} capture
 * @returns {Capture}
 */
export function lightContext({ bundle }) {
  return {
    images: [],
    bundle: {
      schema: 'lookhere.context.v1',
      captured_at: bundle.captured_at,
      page: { url: bundle.page.url, title: bundle.page.title },
      selected_text: cutChars(bundle.selected_text, LIMITS.lightSelectionChars).text,
    },
  };
}

/**
 * A full capture less the parts that the user removed. Each is counted in `omitted`.
 * @param {Capture} capture
 * @param {Part[]} removed
 * @returns {Capture}
 */
export function withoutParts(capture, removed) {
  const omitted = { ...capture.bundle.omitted };
  const bundle = { ...capture.bundle, omitted };
  /** @type {(name: string, amount: number) => void} */
  const count = (name, amount) => {
    if (amount) omitted[name] = (omitted[name] ?? 0) + amount;
  };
  for (const part of removed) {
    if (part === 'source_maps') continue;
    if (part === 'screenshot') {
      count(part, 1);
    } else if (part === 'page') {
      count(part, 1);
      bundle.page = { url: '', title: '' };
    } else if (part === 'selected_text') {
      count(part, [...bundle.selected_text].length);
      bundle.selected_text = '';
    } else if (part === 'dom_snapshot') {
      count('dom_html', new Blob([bundle.dom_snapshot?.html ?? '']).size);
      count('dom_text', new Blob([bundle.dom_snapshot?.text ?? '']).size);
      bundle.dom_snapshot = undefined;
    } else {
      count(part, bundle[part]?.length ?? 0);
      bundle[part] = [];
    }
  }
  const stacks = JSON.stringify([bundle.page_errors, bundle.console_logs, bundle.steps, bundle.elements]);
  return {
    bundle,
    images: removed.includes('screenshot') ? [] : capture.images,
    source_maps: removed.includes('source_maps')
      ? []
      : capture.source_maps?.filter(({ script_url }) => stacks.includes(script_url)),
  };
}

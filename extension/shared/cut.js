/** @import {Cut} from './types.js' */

// These follow schema/limits.go.
export const LIMITS = {
  htmlBytes: 2 << 20,
  textBytes: 256 << 10,
  selectionChars: 12_000,
  lightSelectionChars: 4000,
  entryChars: 4000,
  logs: 500,
  errors: 100,
  requests: 20,
  steps: 100,
};

const CUT_MARK = '…[cut]';
const encoder = new TextEncoder();

/**
 * @param {string} text
 * @param {number} limit
 * @returns {Cut} `lost` counts characters
 */
export function cutChars(text, limit) {
  const chars = text.length > limit ? [...text] : [];
  if (chars.length <= limit) return { text: text.toWellFormed(), lost: 0 };
  const keep = limit - CUT_MARK.length;
  return { text: chars.slice(0, keep).join('').toWellFormed() + CUT_MARK, lost: chars.length - keep };
}

/**
 * @param {string} text
 * @param {number} limit
 * @returns {Cut} `lost` counts bytes of UTF-8
 */
export function cutBytes(text, limit) {
  const size = text.length * 3 > limit ? encoder.encode(text).length : 0;
  if (size <= limit) return { text: text.toWellFormed(), lost: 0 };
  const { read, written } = encoder.encodeInto(text, new Uint8Array(limit - encoder.encode(CUT_MARK).length));
  return { text: text.slice(0, read).toWellFormed() + CUT_MARK, lost: size - written };
}

// Judges a value by its name and its shape together. capture/redact/rules.go explains the rules.
import * as rules from '../generated/masking.js';
import { IF_RANDOM, NEVER, UNLESS_PROSE, UNLESS_WORDS } from '../generated/masking.js';

const MAX_JUDGED_NAMES = 1000;
/**
 * A page has few names, and repeats them often.
 * @type {Map<string, number>}
 */
const judgedNames = new Map();

/** @param {string} name of a field, key or parameter */
export const isSecretName = (name) => levelOf(name) >= UNLESS_WORDS;

/** @param {string} name of a field that takes free text */
export const isSecretFieldName = (name) => rules.FIELD_NAME.test(plainName(name)) || isSecretName(name);

/** @param {string} name */
export function levelOf(name) {
  const tail = name.slice(-rules.LONGEST_NAME);
  let level = judgedNames.get(tail);
  if (level === undefined) {
    const plain = plainName(tail);
    level = rules.NAME_RULES.find(({ pattern }) => pattern.test(plain))?.level ?? NEVER;
    if (judgedNames.size >= MAX_JUDGED_NAMES) judgedNames.clear();
    judgedNames.set(tail, level);
  }
  return level;
}

/** @param {string} name */
export const plainName = (name) => snakeCase(name.slice(-rules.LONGEST_NAME)).replace(rules.QUALIFIERS, '');

/**
 * For a key of an object that stands under a name of the outer level. An array's items have no key.
 * @param {number} outer
 * @param {string} key
 */
export function levelWithin(outer, key) {
  if (!key) return Math.min(outer, UNLESS_WORDS);
  if (outer === NEVER) return levelOf(key);
  const snake = snakeCase(key);
  if (rules.CARRIER_KEY.test(snake)) return Math.max(outer, levelOf(key));
  return Math.max(outer >= UNLESS_WORDS && !rules.DESCRIBING_KEY.test(snake) ? IF_RANDOM : NEVER, levelOf(key));
}

/** @param {unknown} name what stands first in ["password", …] or {name: "password", value: …} */
const levelAfter = (name) =>
  typeof name === 'string' && name.length <= rules.LONGEST_NAME && isSecretName(name) ? levelOf(name) : NEVER;

/**
 * @param {number} outer
 * @param {unknown} previous the item before this one in its array
 */
export const levelOfItem = (outer, previous) => Math.min(Math.max(outer, levelAfter(previous)), UNLESS_WORDS);

/**
 * @param {number} outer
 * @param {string} key
 * @param {string[]} keys all that its object has
 * @param {(key: string) => unknown} read
 */
export function levelOfProperty(outer, key, keys, read) {
  if (!rules.PAIR_VALUE.test(key)) return levelWithin(outer, key);
  const names = keys.filter((other) => rules.PAIR_NAME.test(other));
  return Math.max(levelWithin(outer, key), ...names.map((name) => levelAfter(read(name))));
}

/**
 * @param {string} whole
 * @param {number} level
 */
export function isSecret(whole, level) {
  if (level === NEVER) return false;
  const value = whole.slice(0, rules.JUDGED_LENGTH);
  if (rules.TELLING.test(value) || rules.PATH.test(value)) return false;
  if (value.includes(' ')) return level === UNLESS_PROSE && !rules.PROSE.test(value);
  return level === UNLESS_PROSE || isRandom(value) || (level === UNLESS_WORDS && !isWords(value));
}

/**
 * True for what a program made up. A UUID is mostly an id, and is not.
 * @param {string} value
 */
export function isRandom(value) {
  if (value.length < rules.SHORTEST_RANDOM || rules.UUID.test(value)) return false;
  const isMixed = value.toLowerCase() !== value && value.toUpperCase() !== value;
  if (isMixed && 2 * noiseIn(value) >= value.length) return true;
  return segmentsOf(value).some(
    (segment) =>
      segment.length >= rules.SHORTEST_RANDOM && !rules.SERIAL.test(segment) && 4 * noiseIn(segment) >= segment.length,
  );
}

/**
 * True for words, identifiers and small numbers.
 * @param {string} value
 */
export function isWords(value) {
  const noise = noiseIn(value);
  return !rules.NOT_WORDS.test(value) && (noise === 0 || (3 * noise <= value.length && !/\d/.test(value)));
}

/**
 * Counts the letters and digits that are part of no word and no small number.
 * @param {string} value
 */
function noiseIn(value) {
  let noise = 0;
  for (const segment of segmentsOf(value)) {
    const pieces = snakeCase(segment).split('_');
    for (const piece of pieces) {
      const isPlain = rules.WORD.test(piece) && !rules.UNSAYABLE.test(piece);
      const isShort = piece.length < 4 || (piece.length < 8 && /\D/.test(piece));
      if (!isPlain && (pieces.length > 1 || !isShort)) noise += piece.length;
    }
  }
  return noise;
}

/** @type {(text: string) => string[]} */
const segmentsOf = (text) => text.match(/[a-z\d]+/gi) ?? [];

/**
 * Writes APIKey2 and api-key 2 as api_key_2.
 * @param {string} name
 */
export const snakeCase = (name) => (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).join('_').toLowerCase();

// Turns the page's values into short text, without running the page's code.
import { cutMiddle, LIMITS } from '../shared/cut.js';
import { MASK, NEVER } from '../shared/generated/masking.js';
import { isSecret, levelOfItem, levelOfProperty, levelWithin } from '../shared/masking/levels.js';
import { builtinOf } from './builtins.js';
import {
  apply,
  entriesOf,
  getOwnPropertyNames,
  getPrototypeOf,
  getTime,
  keysOf,
  objectPrototype,
  stringify,
  toISOString,
  valueOfBoxed,
} from './natives.js';
import { GETTER, readProperty } from './property.js';
import { reachesProxy } from './stack-formatter.js';

/** A little over the stored limit, so that a secret across the cut is still seen whole. */
const MAX_CHARS = LIMITS.entryChars + 1200;
const MAX_NESTED_STRING_CHARS = 500;
const MAX_DEPTH = 4;
const MAX_ITEMS_PER_LIST = 30;
const MAX_ITEMS_PER_VALUE = 200;
const MAX_ARGUMENTS = 30;
/** @type {Map<string | undefined, string[]>} */
const KEYS_TO_SHOW = new Map([
  ['Response', ['status']],
  ['Event', ['type', 'target']],
]);
/** The sourceURL that scripts/bundle puts on this script. */
const OWN_SCRIPT = 'lookhere-hooks';

/**
 * Where a preview is within one value: the objects around it, and how many more items it may show.
 * @typedef {{parents: object[], itemsLeft: number}} Walk
 */

/** @param {string} text */
export const clip = (text) => cutMiddle(text, MAX_CHARS);

/**
 * @param {unknown} value
 * @returns {string}
 */
export function preview(value) {
  if (typeof value === 'string') return clip(value);
  return previewNested(value, { parents: [], itemsLeft: MAX_ITEMS_PER_VALUE });
}

/**
 * Returns the line that the console would print for these arguments.
 * @param {unknown[]} args
 */
export function previewArguments(args) {
  let next = 1;
  let text = args.length ? preview(args[0]) : '';
  if (typeof args[0] === 'string') {
    text = text.replace(/%[sdifoOc]/g, (specifier) => {
      if (next >= args.length) return specifier;
      const value = args[next++];
      return specifier === '%c' ? '' : preview(value);
    });
  }
  while (next < args.length && next < MAX_ARGUMENTS) text += ` ${preview(args[next++])}`;
  return clip(text);
}

/**
 * @param {unknown} value
 * @returns {value is Error}
 */
export const isError = (value) =>
  Object(value) === value && !reachesProxy(value) && builtinOf(/** @type {object} */ (value)) === 'Error';

/**
 * @param {unknown} thrown a page can throw anything
 * @returns {{message: string, stack?: string}}
 */
export function describeThrown(thrown) {
  return isError(thrown) ? describeError(thrown) : { message: clip(preview(thrown)) };
}

/**
 * @param {Error} error
 * @param {Walk} [walk]
 */
function describeError(error, walk = { parents: [error], itemsLeft: MAX_ITEMS_PER_VALUE }) {
  const name = readProperty(error, 'name');
  const message = readProperty(error, 'message');
  // V8 writes a stack on first use, and asks for the name and message then.
  const stack = typeof name === 'string' && typeof message === 'string' ? readProperty(error, 'stack') : '';
  // A message that is computed, as Zod's is, comes from the error's fields.
  const keys = message === GETTER ? getOwnPropertyNames(error).filter((key) => isData(error, key)) : [];
  const fields = keys.length ? ` ${previewFields(error, keys, walk, NEVER)}` : '';
  return {
    message: clip(`${preview(name)}: ${preview(message)}${fields}`),
    stack: typeof stack === 'string' ? pageFrames(stack) : '',
  };
}

/** @type {(error: Error, key: string) => boolean} */
function isData(error, key) {
  if (key === 'name' || key === 'stack' || key.startsWith('_')) return false;
  return !/function|symbol/.test(typeof readProperty(error, key));
}

/**
 * Returns a stack's frames, without its message and without our hooks.
 * @param {string} stack
 */
export function pageFrames(stack) {
  const lines = stack.slice(0, 5 * MAX_CHARS).split('\n');
  return lines
    .filter((line) => /^\s+at /.test(line) && !line.includes(OWN_SCRIPT))
    .join('\n')
    .slice(0, MAX_CHARS);
}

/**
 * @param {any} value
 * @param {Walk} walk
 * @param {number} [level] how secret the names above it make it. Once it is text, a cut can part it from them
 * @returns {string}
 */
function previewNested(value, walk, level = NEVER) {
  if (level > NEVER && /^(?:string|number|bigint)$/.test(typeof value) && isSecret(String(value), level)) {
    return stringify(MASK);
  }
  if (typeof value === 'string') {
    const isLong = value.length > MAX_NESTED_STRING_CHARS;
    return stringify(isLong ? `${value.slice(0, MAX_NESTED_STRING_CHARS)}…` : value);
  }
  if (value === GETTER) return '(getter)';
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) !== value) return String(value);
  if (walk.parents.includes(value)) return '[circular]';
  walk.parents.push(value);
  try {
    return reachesProxy(value) ? '(proxy)' : previewObject(value, walk, level);
  } catch {
    return '[unreadable]';
  } finally {
    walk.parents.pop();
  }
}

/**
 * @param {any} value
 * @param {Walk} walk
 * @param {number} level
 */
function previewObject(value, walk, level) {
  // Most are plain, and to find a class's name takes longer than to read them.
  if (getPrototypeOf(value) === objectPrototype) return previewFields(value, keysOf(value), walk, level);
  /** @param {PropertyKey} key */
  const read = (key) => readProperty(value, key);
  /** @param {number} index */
  const previewItem = (index) => previewNested(read(index), walk, levelOfItem(level, index && read(index - 1)));

  if (typeof value === 'function') return `ƒ ${nameOf(value)}()`;
  if (Array.isArray(value)) return `[${previewList(read('length'), previewItem, walk)}]`;
  const builtin = builtinOf(value);
  switch (builtin) {
    case 'Error': {
      const { message, stack } = describeError(value, walk);
      const isOutermost = walk.parents.length === 1;
      return isOutermost && stack ? `${message}\n${stack}` : message;
    }
    case 'Element': {
      // A form's field of that name hides its id.
      const id = read('id');
      return `<${preview(read('localName'))}${id && typeof id === 'string' ? `#${id}` : ''}>`;
    }
    case 'Date':
      return Number.isNaN(apply(getTime, value, [])) ? 'Invalid Date' : apply(toISOString, value, []);
    case 'RegExp':
      return `/${preview(read('source'))}/`;
    case 'URL':
      return previewNested(read('href'), walk);
    case 'String':
    case 'Number':
    case 'Boolean':
      return previewNested(apply(valueOfBoxed[builtin], value, []), walk, level);
  }

  const className = nameOf(readProperty(getPrototypeOf(value), 'constructor'));
  if (builtin === 'Map' || builtin === 'Set')
    return `${className} {${previewCollection(value, builtin === 'Map', walk, level)}}`;
  // Storage is never captured, and the others are too large to be of use.
  if (builtin === 'Storage' || builtin === 'Node' || builtin === 'Window' || ArrayBuffer.isView(value))
    return className;
  const fields = previewFields(value, KEYS_TO_SHOW.get(builtin) ?? keysOf(value), walk, level);
  return className && className !== 'Object' ? `${className} ${fields}` : fields;
}

/**
 * @param {object} value
 * @param {string[]} keys
 * @param {Walk} walk
 * @param {number} level
 */
function previewFields(value, keys, walk, level) {
  /** @param {string} key */
  const read = (key) => readProperty(value, key);
  /** @param {string} key */
  const previewField = (key) => `${key}: ${previewNested(read(key), walk, levelOfProperty(level, key, keys, read))}`;
  return `{${previewList(keys.length, (index) => previewField(keys[index]), walk)}}`;
}

/**
 * @param {Map<unknown, unknown> | Set<unknown>} collection
 * @param {boolean} isMap
 * @param {Walk} walk
 * @param {number} level
 */
function previewCollection(collection, isMap, walk, level) {
  /** @type {Iterator<unknown[]>} */
  const entries = apply(isMap ? entriesOf.Map : entriesOf.Set, collection, []);
  const previewNext = () => {
    const [key, value] = entries.next().value;
    const shown = previewNested(value, walk, levelWithin(level, isMap && typeof key === 'string' ? key : ''));
    return isMap ? `${previewNested(key, walk)} => ${shown}` : shown;
  };
  return previewList(readProperty(collection, 'size'), previewNext, walk);
}

/**
 * @param {number} size
 * @param {(index: number) => string} previewItem
 * @param {Walk} walk
 */
function previewList(size, previewItem, walk) {
  const wanted = walk.parents.length > MAX_DEPTH ? 0 : Math.min(size, MAX_ITEMS_PER_LIST);
  const shown = [];
  while (shown.length < wanted && walk.itemsLeft > 0) {
    walk.itemsLeft--;
    shown.push(previewItem(shown.length));
  }
  if (shown.length < size) shown.push(`… ${size - shown.length} more`);
  return shown.join(', ');
}

/** @param {unknown} named a function or a class */
function nameOf(named) {
  const name = reachesProxy(named) || readProperty(named, 'name');
  return typeof name === 'string' ? name : '';
}

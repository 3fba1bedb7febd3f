// Tells the browser's own classes. `instanceof` would miss an object that a frame made.
import { apply, functionToString, getOwnPropertyDescriptor, getPrototypeOf } from './natives.js';
import { readProperty } from './property.js';

const BUILTINS = /** @type {const} */ ([
  ...['Error', 'Date', 'RegExp', 'Map', 'Set', 'String', 'Number', 'Boolean'],
  ...['URL', 'Element', 'Node', 'Window', 'Storage', 'Response', 'Event'],
]);
/** @typedef {typeof BUILTINS[number]} Builtin */

/** @type {WeakMap<object, Builtin | undefined>} */
const byPrototype = new WeakMap();

/**
 * Returns the nearest of these classes that a value descends from. There must be no Proxy on the way.
 * @param {object} value
 * @returns {Builtin | undefined}
 */
export function builtinOf(value) {
  const prototype = getPrototypeOf(value);
  if (!prototype) return;
  if (!byPrototype.has(prototype)) byPrototype.set(prototype, builtinWith(prototype) ?? builtinOf(prototype));
  return byPrototype.get(prototype);
}

/** @param {object} prototype */
function builtinWith(prototype) {
  const maker = getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  const source = typeof maker === 'function' && apply(functionToString, maker, []);
  return BUILTINS.find((name) => source === `function ${name}() { [native code] }` || prototypes[name] === prototype);
}

/** This frame's, since a polyfill can put its own function in a prototype's `constructor`. */
const prototypes = Object.fromEntries(
  BUILTINS.map((name) => [name, readProperty(readProperty(globalThis, name), 'prototype')]),
);

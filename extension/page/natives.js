// The browser's own functions, saved before the page can replace them.

export const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
export const { getOwnPropertyNames, keys: keysOf, prototype: objectPrototype, setPrototypeOf } = Object;
export const { CustomEvent, Error: NativeError, URL } = globalThis;
export const { addEventListener, dispatchEvent } = EventTarget.prototype;
// `node --test` has no scheduler.
export const postTask = globalThis.scheduler?.postTask.bind(scheduler);
export const { then } = Promise.prototype;
export const { now } = Date;
export const { getTime, toISOString } = Date.prototype;
export const valueOfBoxed = {
  String: String.prototype.valueOf,
  Number: Number.prototype.valueOf,
  Boolean: Boolean.prototype.valueOf,
};
export const entriesOf = { Map: Map.prototype.entries, Set: Set.prototype.entries };
export const { stringify } = JSON;
export const functionToString = Function.prototype.toString;
export const stackGetter = getOwnPropertyDescriptor(new Error(), 'stack')?.get;

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { LIMITS } from '../shared/cut.js';

globalThis.Storage = class Storage {};
const { describeThrown, preview, previewArguments } = await import('./preview.js');

test('values read as they do in a console', () => {
  const cycle = { name: 'loop' };
  cycle.self = cycle;
  const shared = {};
  class Cart {
    count = 1;
  }
  for (const [value, expected] of [
    ['bare', 'bare'],
    [['quoted', 10n, null, undefined], '["quoted", 10n, null, undefined]'],
    [cycle, '{name: "loop", self: [circular]}'],
    [[shared, shared], '[{}, {}]'],
    [new Map([['k', new Set([1])]]), 'Map {"k" => Set {1}}'],
    [new Cart(), 'Cart {count: 1}'],
    [{ cause: new RangeError('far') }, '{cause: RangeError: far}'],
    [new Date(Number.NaN), 'Invalid Date'],
    [[[[[[1]]]]], '[[[[[… 1 more]]]]]'],
  ]) {
    assert.equal(preview(value), expected);
  }
});

test('a value from another frame reads the same, and a class is not known by its name', () => {
  const values = '[new Map([[1, new Set([2])]]), new Date(0), /a/, new TypeError("no"), new (class Node { n = 1 })()]';
  assert.equal(
    preview(runInNewContext(values)),
    '[Map {1 => Set {2}}, 1970-01-01T00:00:00.000Z, /a/, TypeError: no, Node {n: 1}]',
  );
  assert.equal(describeThrown(runInNewContext('new TypeError("no")')).message, 'TypeError: no');
});

test('a secret stays masked inside what wraps it', () => {
  assert.equal(preview({ password: Object('hunter2Secret') }), '{password: "[redacted]"}');
  // As in a Vue ref.
  assert.equal(preview({ password: { _rawValue: 'hunter2Secret' } }), '{password: {_rawValue: "[redacted]"}}');
});

test('an error whose message is computed shows its fields', () => {
  const error = Object.defineProperty(new Error(), 'message', { get: () => assert.fail('it ran') });
  Object.assign(error, { issues: [{ path: 'age' }], addIssue() {}, self: error });
  assert.equal(describeThrown(error).message, 'Error: (getter) {issues: [{path: "age"}], self: [circular]}');
});

test('storage shows none of its content', () => {
  assert.equal(preview(Object.assign(new Storage(), { token: 'abc' })), 'Storage');
});

test('the page’s getters do not run, and what throws is unreadable', () => {
  const guarded = Object.defineProperty({}, 'total', { get: () => assert.fail('it ran'), enumerable: true });
  assert.equal(preview([guarded, Object.create(Map.prototype)]), '[{total: (getter)}, [unreadable]]');
  // As in axios's headers.
  const classless = Object.create(Object.defineProperty({}, 'constructor', { get: () => assert.fail('it ran') }));
  assert.equal(preview(Object.assign(classless, { Accept: 'text' })), '{Accept: "text"}');
});

test('a method that the page has replaced does not run', (t) => {
  const methods = [
    [Date, 'getTime'],
    [Date, 'toISOString'],
    [Number, 'valueOf'],
    [Map, 'entries'],
    [Set, 'entries'],
  ];
  const values = [new Date(0), Object(7), new Map([['k', new Set([1])]])];
  for (const [{ prototype }, name] of methods) {
    const original = prototype[name];
    t.after(() => Object.assign(prototype, { [name]: original }));
    prototype[name] = () => assert.fail(name);
  }
  assert.equal(preview(values), '[1970-01-01T00:00:00.000Z, 7, Map {"k" => Set {1}}]');
});

test('no trap of a Proxy runs, wherever it stands, and the page’s stack settings stay', (t) => {
  const traps = [];
  const watched = (target) => new Proxy(target, new Proxy({}, { get: (_, trap) => void traps.push(trap) }));
  const { proxy: revoked, revoke } = Proxy.revocable({}, {});
  revoke();
  const check = () => {
    const settings = Object.getOwnPropertyDescriptors(Error);
    const values = [watched({ a: 1 }), watched([]), watched(() => {}), Object.create(watched({})), revoked];
    assert.equal(preview(values), `[${values.map(() => '(proxy)').join(', ')}]`);
    assert.equal(preview(Object.create({ constructor: watched(class {}) })), '{}');
    assert.deepEqual(describeThrown(watched(new Error('no'))), { message: '(proxy)' });
    assert.deepEqual([traps, Object.getOwnPropertyDescriptors(Error)], [[], settings]);
  };
  check();
  Error.prepareStackTrace = () => traps.push('formatter');
  t.after(() => delete Error.prepareStackTrace);
  check();
});

test('a large value shows 200 items at most', () => {
  const grid = Array(1000).fill(Array(1000).fill('x'));
  const rowsShown = 7;
  assert.equal(preview(grid).match(/"x"/g).length, 200 - rowsShown);
  assert.match(preview(grid), /… 993 more\]$/);
});

test('long text keeps a margin past the stored limit, for a secret across the cut', () => {
  assert.equal(previewArguments(['x'.repeat(1e6), 'more']).length, LIMITS.entryChars + 1200);
});

test('format specifiers take their arguments', () => {
  assert.equal(previewArguments(['%c%s of %d%', 'color: red', 'one', 5, { a: 1 }]), 'one of 5% {a: 1}');
  assert.equal(previewArguments(['%s and %s', 'one']), 'one and %s');
});

test('a stack has only the page’s frames', () => {
  const stack = 'TypeError: no\n    at fetch (lookhere-hooks.js:1:1)\n    at pay (cart.js:2:3)';
  const error = Object.defineProperty(new TypeError('no'), 'stack', { value: stack });
  assert.deepEqual(describeThrown(error), { message: 'TypeError: no', stack: '    at pay (cart.js:2:3)' });
  assert.deepEqual(describeThrown({ code: 4 }), { message: '{code: 4}' });
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures.js';

const messages = (entries) => entries.map(({ message }) => message);

test('awkward values give readable entries, and none of the page’s getters or traps run', async ({
  chrome,
  site,
  report,
}) => {
  const script = `
    let gettersRun = 0;
    const trap = { get() { gettersRun++; throw new Error('getter'); }, enumerable: true };
    const cycle = { name: 'loop' }; cycle.self = cycle;
    const revocable = Proxy.revocable({}, {}); revocable.revoke();
    console.error({ message: { a: 1 } });
    console.log(cycle, 10n, Symbol('s'), null, undefined);
    console.log(Object.defineProperty({}, 'bad', trap), revocable.proxy);
    const watched = new Proxy({ a: 1 }, new Proxy({}, { get: () => void gettersRun++ }));
    console.error(watched, { state: watched });
    console.log(Object.defineProperty(new RangeError(), 'message', trap));
    console.log(Array.from({ length: 50000 }, (_, i) => i));
    console.log('%cStyled %s and %d%', 'color: red', 'text', 5, 'extra');
    console.log('lone \\ud800 half');
    console.info(new Map([['k', new Set([1])]]), new Date(0), /a/, document.documentElement, function named() {}, new (class Cart { n = 1 })());
    console.assert(true, 'unseen'); console.assert(false, 'seen');
    for (let i = 0; i < 3; i++) console.warn('again');
    Promise.reject({});
    Promise.reject(new DOMException('No', 'AbortError'));
    window.finished = true;
    throw 'a string';`;
  const page = await chrome.open(site.serve('/values', `<script>${script}</script>`));
  const { bundle } = await report(page);
  expect(messages(bundle.console_logs)).toEqual([
    '{message: {a: 1}}',
    '{name: "loop", self: [circular]} 10n Symbol(s) null undefined',
    '{bad: (getter)} (proxy)',
    '(proxy) {state: (proxy)}',
    'RangeError: (getter)',
    `[${[...Array(30).keys()].join(', ')}, … 49970 more]`,
    'Styled text and 5% extra',
    'lone � half',
    'Map {"k" => Set {1}} 1970-01-01T00:00:00.000Z /a/ <html> ƒ named() Cart {n: 1}',
    'Assertion failed: seen',
    'again',
  ]);
  expect(bundle.console_logs.at(-1).count).toBe(3);
  expect(messages(bundle.page_errors)).toEqual(['a string', '{}', 'AbortError: No']);
  expect(await page.evaluate('finished')).toBe(true);
  // Chrome's own console reads an error's message, with or without us.
  const withExtension = await page.evaluate('gettersRun');
  await chrome.uninstallAll();
  await page.reload();
  expect(withExtension).toBe(await page.evaluate('gettersRun'));
});

test('a frame’s storage stays out of a log, and the page keeps its last match', async ({ chrome, site, report }) => {
  const script = `
    localStorage.cart = 'stored';
    /id=(\\d+)(x)?-(\\w+)/.test('id=42-a');
    console.warn('Saw %o', { storage: frames[0].localStorage }, document.forms[0]);
    window.groups = [RegExp.$1, RegExp.$2, RegExp.$3];`;
  const page = await chrome.open(
    site.serve('/match', `<iframe></iframe><form><input name="id"></form><script>${script}</script>`),
  );
  expect(messages((await report(page)).bundle.console_logs)).toEqual(['Saw {storage: Storage} <form>']);
  expect(await page.evaluate('groups')).toEqual(['42', '', 'a']);
});

async function exerciseNetwork() {
  const seen = [fetch.name, fetch.length, XMLHttpRequest.prototype.open.length, Object.keys(window).length];
  const rejections = [];
  addEventListener('unhandledrejection', (event) => rejections.push(event.reason.name));
  const stream = await fetch('/stream');
  seen.push(
    stream.bodyUsed,
    stream.body.locked,
    new TextDecoder().decode((await stream.body.getReader().read()).value),
  );
  const controller = new AbortController();
  const aborted = fetch('/never', { signal: controller.signal });
  controller.abort('changed my mind');
  seen.push(await aborted.catch((reason) => reason));
  seen.push((await fetch('/redirect')).redirected);
  seen.push((await fetch(new Request('/status/201', { method: 'PUT', body: 'x' }))).status);
  seen.push((await fetch(new URL('/status/404?a=1', location))).ok);
  const unhandled = new Promise((resolve) => addEventListener('unhandledrejection', resolve));
  fetch('/broken');
  await unhandled;
  const xhr = new XMLHttpRequest();
  await new Promise((resolve) => {
    xhr.onload = () => {
      seen.push(xhr.status);
      xhr.onload = resolve;
      xhr.open('delete', '/status/503');
      xhr.send();
    };
    xhr.open('GET', '/status/202');
    xhr.send();
  });
  return [...seen, xhr.status, rejections];
}

test('requests behave as they do with no extension, and are recorded', async ({ bareChrome: chrome, server, site }) => {
  site.routes.set('/stream', (_, response) =>
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('first chunk'),
  );
  site.routes.set('/never', () => {});
  site.routes.set('/broken', (request) => request.socket.destroy());
  site.routes.set('/redirect', (_, response) => response.writeHead(302, { Location: '/status/200' }).end());
  const page = await chrome.open(site.serve('/network', `<script>${exerciseNetwork}</script>`));
  const without = await page.evaluate('exerciseNetwork()');
  await chrome.load(server.extensionFolder);
  await page.reload();
  expect(await page.evaluate('exerciseNetwork()')).toEqual(without);
  expect(without.at(-1)).toEqual(['TypeError']);

  await (await chrome.openPanel(page)).send('Requests');
  const { bundle } = (await server.newestSession()).messages[0];
  const line = ({ type, method, url, status, error_message }) =>
    `${type} ${method} ${url.replace(site.url, '')} ${error_message ?? status}`;
  expect(bundle.network_activity.map(line)).toEqual([
    'fetch GET /stream 200',
    'fetch GET /never aborted',
    'fetch GET /redirect 200',
    'fetch PUT /status/201 201',
    'fetch GET /status/404 404',
    'fetch GET /broken TypeError: Failed to fetch',
    'xhr GET /status/202 202',
    'xhr DELETE /status/503 503',
  ]);
  expect(bundle.page_errors.map(({ type }) => type)).toEqual(['request', 'request', 'unhandledrejection', 'request']);
  expect(JSON.stringify(bundle)).not.toContain('lookhere-hooks');
});

test('a route change and a reload lose nothing', async ({ chrome, site, report }) => {
  const page = await chrome.open(site.serve('/first', '<input type="password">'));
  site.serve('/second', 'Second');
  await page.locator('input').fill('typed-before-reload');
  const reloaded = page.waitForEvent('load');
  await page.evaluate(() => {
    console.log('before the route', document.querySelector('input').value);
    history.pushState(null, '', '/second');
    console.log('after the route');
    setTimeout(() => {
      location.reload();
      throw new Error('just before the reload');
    });
  });
  await reloaded;
  await page.evaluate(() => console.log('after the reload'));
  const { bundle } = await report(page);
  expect(messages(bundle.console_logs)).toEqual(['before the route [redacted]', 'after the route', 'after the reload']);
  expect(messages(bundle.page_errors)).toEqual(['Error: just before the reload']);
});

test('what another site or tab recorded stays out', async ({ chrome, site, report }) => {
  const noisy = site.serve('/noisy', '<script>console.log("elsewhere")</script>');
  site.serve('/quiet', 'Quiet');
  await (await chrome.open(noisy)).goto(`${site.otherOrigin}/quiet?other-tab`);
  const page = await chrome.open(noisy);
  await page.goto(`${site.otherOrigin}/quiet`);
  expect((await report(page)).bundle.console_logs).toEqual([]);
});

test('a failure outlasts polling and a flood of logs', async ({ chrome, site, report }) => {
  const page = await chrome.open(site.serve('/busy', '<img src="/gone.png">'));
  await page.evaluate(async () => {
    await fetch('/api/order', { method: 'POST' });
    console.error('the cause');
    for (let i = 0; i < 100; i++) await fetch('/status/200');
    for (let i = 0; i < 120; i++) reportError(new Error(`noise ${i}`));
    for (let i = 0; i < 5000; i++) console.log('tick', i);
  });
  const { bundle } = await report(page);
  expect(bundle.page_errors).toHaveLength(100);
  expect(bundle.page_errors.slice(0, 2)).toMatchObject([
    { type: 'resource', url: `${site.url}/gone.png`, status: 404 },
    { type: 'request', method: 'POST', url: `${site.url}/api/order`, status: 500 },
  ]);
  expect(bundle.console_logs).toHaveLength(500);
  expect(messages([bundle.console_logs[0], bundle.console_logs.at(-1)])).toEqual(['the cause', 'tick 4999']);
  expect(bundle.omitted).toEqual({ console_logs: 4501, network_activity: 81, page_errors: 22 });
});

test('the requests that outlast a burst keep their line', async ({ chrome, server, site, report }) => {
  const script = "fetch('/api/order', { method: 'POST' });\nasync function poll() {\n  await fetch('/status/200');\n}";
  const folder = `${server.data}/app`;
  mkdirSync(folder);
  writeFileSync(`${folder}/poll.js`, script);
  await server.call('POST', '/projects', { name: 'app', folder, url_patterns: [`${site.url}/*`] });
  site.serve('/poll.js', script, { 'Content-Type': 'text/javascript' });
  const page = await chrome.open(site.serve('/polling', '<script src="/poll.js"></script>'));
  await page.evaluate(async () => {
    Error.prepareStackTrace = () => 'the page’s own';
    for (let i = 0; i < 100; i++) await self.poll();
    for (let i = 0; i < 50; i++) await fetch(`/${i}.hot-update.json`);
  });
  const { bundle } = await report(page);
  expect(bundle.network_activity.map(({ initiator }) => initiator?.line)).toEqual(Array(20).fill(3));
  expect(bundle.page_errors).toMatchObject([{ status: 500, initiator: { line: 1 } }]);
});

test('errors in frames are captured', async ({ chrome, site, report }) => {
  site.serve('/frame', '<script>throw new Error(location.hostname)</script>');
  const frames = `<iframe src="/frame"></iframe><iframe src="${site.otherOrigin}/frame"></iframe>
    <iframe sandbox="allow-scripts" srcdoc="<script>throw new Error('sandboxed')</script>"></iframe><iframe loading="lazy" hidden src="/frame"></iframe>`;
  const { bundle } = await report(await chrome.open(site.serve('/frames', frames)));
  expect(new Set(messages(bundle.page_errors))).toEqual(
    new Set(['Error: localhost', 'Error: 127.0.0.1', 'Error: sandboxed']),
  );
});

test('the DOM has frames of the same origin, and another’s only when it is marked', async ({
  chrome,
  server,
  site,
}) => {
  site.serve(
    '/own',
    `<input type="password" value="CANARY-own-9x"><input id="city"><iframe srcdoc="<p>Nested words</p>"></iframe>`,
  );
  site.serve('/hidden', '<p>Unseen</p><script>"CANARY-script"</script>');
  site.serve('/marked', '<p>Marked words</p><b>CANARY-own-9x</b><input type="password" value="CANARY-other-9x">');
  site.serve('/unmarked', '<p>CANARY-unmarked</p>');
  const frames = `<iframe src="/own?user=7"></iframe><iframe hidden src="/hidden"></iframe><p>Echo CANARY-own-9x</p>
    <iframe id="pay" src="${site.otherOrigin}/marked"></iframe><iframe src="${site.otherOrigin}/unmarked"></iframe>`;
  const page = await chrome.open(site.serve('/framed', frames));
  await page.frame({ url: /own/ }).locator('#city').fill('Lyon');
  const panel = await chrome.openPanel(page);
  await panel.pin(page.frameLocator('#pay').getByText('Marked words'));
  await panel.click('Review capture');
  await expect(panel.frame.locator('summary', { hasText: 'DOM' })).toContainText(
    `4 frames: ${site.otherOrigin}/marked`,
  );
  await panel.message.focus();
  await panel.send('In a frame');
  const { html, text } = (await server.newestSession()).messages[0].bundle.dom_snapshot;
  expect(html).toContain(`<template data-frame-url="${site.url}/own" `);
  expect(html).toContain(`<template data-frame-url="${site.otherOrigin}/marked" data-frame="#pay">`);
  expect(html).toMatch(/value="Lyon".*Unseen.*Nested words.*Marked words/s);
  expect(text).toMatch(/Nested words.*Marked words/s);
  expect(html + text).not.toContain('CANARY');

  await panel.recapture('With no mark');
  expect((await server.newestSession()).messages.at(-1).bundle.dom_snapshot.html).not.toContain('Marked words');
});

test('a page and a frame that document.write replaces are still recorded', async ({ chrome, site, report }) => {
  const page = await chrome.open(site.serve('/written', 'Before'));
  await page.evaluate(() => {
    const markup = (name) =>
      `<button onclick="Promise.reject('${name} click')">${name}</button><script>throw '${name} script'</script>`;
    document.write(markup('page'));
    document.close();
    const inner = document.body.appendChild(document.createElement('iframe')).contentDocument;
    inner.open();
    inner.writeln(markup('frame'), '<img src="/gone.png">');
    inner.close();
  });
  await page.getByRole('button').click();
  await page.frameLocator('iframe').getByRole('button').click();
  const { bundle } = await report(page);
  expect(messages(bundle.page_errors).sort()).toEqual([
    expect.stringContaining('<img> failed to load'),
    ...['frame click', 'frame script', 'page click', 'page script'],
  ]);
  expect(bundle.steps.filter(({ action }) => action === 'click').map(({ name }) => name)).toEqual(['page', 'frame']);
});

test('a page can neither hear nor feed the recorder’s channel', async ({ chrome, site, report }) => {
  const script = `const heard = [];
    for (const type of ['lookhere-channel', 'entries', 'message']) addEventListener(type, () => heard.push(type), true);
    const dispatch = EventTarget.prototype.dispatchEvent;
    EventTarget.prototype.dispatchEvent = () => heard.push('dispatch');
    console.log('real');
    const node = document.createTextNode('');
    dispatch.call(window, new MouseEvent('lookhere-channel', { relatedTarget: node }));
    dispatch.call(node, new CustomEvent('entries', { detail: [{ part: 'logs', at: 1, level: 'log', message: 'forged' }] }));`;
  const page = await chrome.open(site.serve('/nosy', `<script>${script}</script>`));
  expect(messages((await report(page)).bundle.console_logs)).toEqual(['real']);
  expect(await page.evaluate('heard')).toEqual(['lookhere-channel']);
});

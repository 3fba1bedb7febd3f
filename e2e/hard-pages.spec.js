// Pages that tend to break an overlay.

import { readFileSync } from 'node:fs';
import { barOf, panelFrame } from './support/browser.js';
import { ROOT } from './support/build.js';
import { expect, test } from './support/fixtures.js';
import { distanceFrom, findColour, STROKE_RED } from './support/pixels.js';
import { thoroughUnless } from './support/thorough.js';

const BOX =
  '<div id="modal" style="position: fixed; inset: 100px 400px auto; pointer-events: auto"><input autofocus><p id="target">Wrong</p></div>';
const onOutside = (types, action) =>
  `<script>for (const type of ${JSON.stringify(types)}) addEventListener(type, (e) => modal.contains(e.target) || ${action}, true)</script>`;

const MODALS = {
  'showModal()':
    '<dialog id="modal" closedby="any"><input><p id="target">Wrong</p></dialog><script>modal.showModal()</script>',
  'closes on an outside press': BOX + onOutside(['pointerdown', 'mousedown', 'click'], 'modal.remove()'),
  'closes on an outside focusin': BOX + onOutside(['focusin'], 'modal.remove()'),
  'closes when it loses the focus': `${BOX}<script>modal.addEventListener('focusout', () => modal.remove())</script>`,
  'traps focus on focusin': BOX + onOutside(['focusin'], 'modal.firstChild.focus()'),
  'body with no pointer events': `<body style="pointer-events: none">${BOX}`,
};

for (const [index, [kind, markup]] of Object.entries(MODALS).entries()) {
  test(`a modal stays open: ${kind}${thoroughUnless(index < 2)}`, async ({ chrome, server, site }) => {
    const page = await chrome.open(site.serve('/modal', markup));
    await page.locator('input').click();
    const panel = await chrome.openPanel(page);
    await page.keyboard.type('Typed ');
    const target = await page.locator('#target').boundingBox();
    await panel.circle(target);
    await panel.send('over the modal');
    await expect(page.locator('#modal')).toBeVisible();
    await expect(page.locator('input')).toHaveValue('');
    const [message] = (await server.newestSession()).messages;
    expect(message.content).toBe('Typed over the modal');
    expect(distanceFrom(await findColour(chrome, server, message, STROKE_RED), target)).toBeLessThan(4);

    await page.keyboard.press('Escape');
    await expect.poll(() => panelFrame(page)).toBeUndefined();
    await page.keyboard.type('back');
    await expect(page.locator('input')).toHaveValue('back');
  });
}

test('a popover stays open while the user draws and picks', async ({ chrome, server, site }) => {
  const markup = `<button popovertarget="menu">Menu</button>
    <div id="menu" popover style="inset: 120px auto auto 200px"><p id="first">First</p><p id="second">Second</p></div>`;
  const page = await chrome.open(site.serve('/popover', markup));
  await page.getByRole('button').click();
  const panel = await chrome.openPanel(page);
  await panel.circle(await page.locator('#first').boundingBox());
  await expect(page.locator('#menu')).toBeVisible();
  await panel.pin(page.locator('#second'));
  await panel.send('In the menu');
  const [{ bundle }] = (await server.newestSession()).messages;
  expect(bundle.elements.map(({ selector }) => selector)).toEqual(['#first', '#second']);
  expect(bundle.dom_snapshot.text).toContain('Second');
  await page.mouse.click(700, 60);
  await expect(page.locator('#menu')).toBeHidden();
});

test('the focus returns to a field in a frame', async ({ chrome, site }) => {
  site.serve('/field', '<input>');
  const frames = `<iframe id="same" src="/field"></iframe><iframe id="other" src="${site.otherOrigin}/field"></iframe>`;
  const page = await chrome.open(site.serve('/framed', frames));
  for (const id of ['#same', '#other']) {
    const field = page.frameLocator(id).locator('input');
    await field.click();
    await page.keyboard.type('a');
    await (await chrome.openPanel(page)).close();
    await expect.poll(() => field.evaluate((input) => document.hasFocus() && input.matches(':focus'))).toBe(true);
    await page.keyboard.type('b');
    await expect(field).toHaveValue('ab');
  }
});

test('a trap that keeps taking the focus gives up', async ({ chrome, site }) => {
  const trap =
    '<script>let tries = 0; setInterval(() => modal.contains(document.activeElement) || (tries++, modal.firstChild.focus()), 20)</script>';
  const page = await chrome.open(site.serve('/trap', BOX + trap));
  await chrome.clickIcon(page);
  const panel = await chrome.panelOf(page);
  await page.evaluate('tries = 0');
  await page.waitForFunction('tries > 5');
  await panel.send('Every key arrives');
  await expect(panel.text('Every key arrives')).toBeVisible();
});

test('a modal that opens after the panel can be used, and so can the panel', async ({ chrome, site }) => {
  const page = await chrome.open(
    site.serve('/later', '<button onclick="modal.showModal()">Open</button><dialog id="modal"><input></dialog>'),
  );
  const panel = await chrome.openPanel(page);
  await page.getByRole('button').click();
  await page.keyboard.type('in the modal');
  const { x, y } = await panel.message.boundingBox();
  await page.mouse.click(x + 20, y + 20);
  await expect(panel.message).toBeFocused();
  await panel.send('in the panel');
  await expect(page.locator('input')).toHaveValue('in the modal');
  await expect(page.locator('#modal')).toBeVisible();
});

test('over a modal whose focus is in a frame, the panel keeps the focus while the user types', async ({
  chrome,
  site,
}) => {
  const markup = `<dialog><iframe srcdoc="<input>"></iframe></dialog><script>document.querySelector('dialog').showModal()</script>`;
  const page = await chrome.open(site.serve('/framed-modal', markup));
  const panel = await chrome.openPanel(page);
  await panel.frame.evaluate("self.blurs = 0; addEventListener('blur', () => blurs++)");
  await page.keyboard.type('The form is cut off', { delay: 50 });
  expect(await panel.frame.evaluate('blurs')).toBe(0);
  await expect(panel.message).toHaveValue('The form is cut off');
});

test('the selection in a modal survives our own showModal()', async ({ chrome, site, report }) => {
  const page = await chrome.open(site.serve('/modal', MODALS['showModal()']));
  await page.locator('#target').selectText();
  expect((await report(page)).bundle.selected_text).toBe('Wrong');
});

test('typing reaches no shortcut of the page, which has its keys back afterwards', async ({ chrome, site }) => {
  const listen = `<script>const heard = [];
    for (const type of ['keydown', 'keypress', 'beforeinput', 'textInput']) addEventListener(type, (e) => heard.push(e.type + e.key), true)</script>`;
  const page = await chrome.open(site.serve('/keys', listen));
  const panel = await chrome.openPanel(page);
  await panel.send('jk/?');
  expect(await page.evaluate('heard')).toEqual([]);
  await panel.click('Close');
  await expect.poll(() => panelFrame(page)).toBeUndefined();
  await page.keyboard.press('j');
  expect(await page.evaluate('heard')).toContain('keydownj');
});

const CONTENT =
  '<div style="height: 260px"></div><p id="target" style="width: 120px; margin-left: 200px">Wrong</p><div style="height: 2000px"></div>';
const LAYOUTS = {
  'a plain page': [CONTENT],
  'zoom on <html>': [`<html style="zoom: 1.5">${CONTENT}`],
  'a transform on <html>': [
    `<html style="transform: translate(30px, 20px) scale(0.9); transform-origin: 0 0">${CONTENT}`,
  ],
  'an inner scroller': [
    `<body style="margin: 0; overflow: hidden"><main style="height: 100vh; overflow: auto">${CONTENT}</main>`,
  ],
  'a scroller in a modal': [
    `<dialog style="width: 600px; height: 500px">${CONTENT}</dialog><script>document.querySelector('dialog').showModal()</script>`,
  ],
  'a strict CSP with Trusted Types, and COEP': [
    `${'<br>'.repeat(14)}<center><b id="target">Wrong</b></center>${'<br>'.repeat(100)}`,
    {
      'Content-Security-Policy': "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  ],
};

for (const [index, [kind, [markup, headers]]] of Object.entries(LAYOUTS).entries()) {
  test(`a stroke scrolls with what it circled: ${kind}${thoroughUnless(index === 0 || headers)}`, async ({
    chrome,
    server,
    site,
  }) => {
    const page = await chrome.open(site.serve('/layout', `<!doctype html>${markup}`, headers));
    const panel = await chrome.openPanel(page);
    const where = () => page.locator('#target').evaluate((element) => element.getBoundingClientRect().toJSON());
    const before = await where();
    await panel.circle(before);
    await page.mouse.wheel(0, 120);
    await expect.poll(async () => before.y - (await where()).y).toBeGreaterThan(110);
    await panel.send('It moved');
    const [message] = (await server.newestSession()).messages;
    expect(distanceFrom(await findColour(chrome, server, message, STROKE_RED), await where())).toBeLessThan(4);
  });
}

test('a sandboxed page gets a message in place of a dead panel', async ({ chrome, site }) => {
  const page = await chrome.open(site.serve('/sandbox', 'Static', { 'Content-Security-Policy': 'sandbox' }));
  await chrome.clickIcon(page);
  await expect.poll(() => Boolean(panelFrame(page))).toBe(true);
  await expect(panelFrame(page).locator('noscript p')).toBeVisible();
  await chrome.clickIcon(page);
  await expect.poll(() => panelFrame(page)).toBeUndefined();
});

test('React 18 hydrates the whole document under the panel, and a bar that came before the body', async ({
  chrome,
  site,
}) => {
  const library = (name) => readFileSync(`${ROOT}node_modules/${name}-18/umd/${name}.development.js`, 'utf8');
  const app = `${library('react')};${library('react-dom')};
    self.hydrate = () => new Promise((resolve) => {
      const [h, served, errors] = [React.createElement, document.querySelector('p'), []];
      function App() {
        React.useEffect(() => void setTimeout(() => resolve({ errors, isKept: served.isConnected })));
        return h('html', null, h('head'), h('body', null, h('p', null, 'Served')));
      }
      ReactDOM.hydrateRoot(document, h(App), { onRecoverableError: ({ message }) => errors.push(message) });
    })`;
  site.serve('/app.js', app, { 'Content-Type': 'text/javascript' });
  const [head, body] = ['<!doctype html><html><head><script src="/app.js"></script>', '</head><body><p>Served</p>'];
  const { page } = await chrome.share(site.serve('/whole', head + body));
  await barOf(page);
  expect(await page.evaluate('hydrate()')).toEqual({ errors: [], isKept: true });

  let finish;
  site.routes.set('/slow', (_, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html' }).write(`${head}<title>Slow</title>`);
    finish = () => response.end(body);
  });
  await page.goto(`${site.url}/slow`, { waitUntil: 'commit' });
  await expect.poll(() => page.evaluate(() => Boolean(document.querySelector('[data-lookhere=bar]')))).toBe(true);
  finish();
  await page.waitForLoadState();
  expect(await page.evaluate('hydrate()')).toEqual({ errors: [], isKept: true });
  await barOf(page);
});

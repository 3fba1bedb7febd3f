import { barOf } from './support/browser.js';
import { expect, test } from './support/fixtures.js';
import { distanceFrom, findColour, STROKE_RED } from './support/pixels.js';

const MOMENT = 'Use the moment of the click';
const GREEN = [0, 170, 0];
const MENU = `<style>#menu { position: absolute; top: 20px; left: 60px; padding: 30px; background: #0a0 }
  #menu button { display: block; margin: 12px }</style><p id="count" style="margin: 40px 400px">Count 1</p>
  <p style="margin-left: 100px">Beneath</p><div id="menu"><button id="rename">Rename</button><button id="erase">Erase</button></div>`;
const newest = async (server) => (await server.newestSession()).messages.at(-1);

test('a menu that has closed is reported as it was at the click', async ({ chrome, server, site }) => {
  const page = await chrome.open(site.serve('/menu', MENU));
  const boxes = await Promise.all(['#rename', '#erase', '#count'].map((one) => page.locator(one).boundingBox()));
  const panel = await chrome.openPanel(page);
  await expect(panel.button(MOMENT)).toBeHidden();
  await page.evaluate("menu.remove(); count.textContent = 'Count 2'; console.error('after the click')");
  await panel.useMoment();
  await panel.pin({ boundingBox: () => boxes[1] });
  await panel.pin({ boundingBox: () => boxes[2] });
  await panel.circle(boxes[0]);
  expect(await server.sessions()).toEqual([]);
  await panel.send('Wrong entry');
  const message = await newest(server);
  expect(message.bundle.elements).toMatchObject([
    { marked_by: 'pin', selector: '#erase', box: boxes[1] },
    { marked_by: 'pin', selector: '#count', text: 'Count 1' },
    { marked_by: 'stroke', selector: '#rename', name: 'Rename', styles: { display: 'block' } },
  ]);
  expect(message.bundle.elements[2].rules).toContainEqual(expect.objectContaining({ selector: '#menu button' }));
  expect(message.bundle.dom_snapshot.text).toMatch(/Count 1.*Rename/s);
  expect(message.bundle.console_logs).toMatchObject([{ message: 'after the click' }]);
  expect((await findColour(chrome, server, message, GREEN)).count).toBeGreaterThan(5000);
  expect(distanceFrom(await findColour(chrome, server, message, STROKE_RED), boxes[0])).toBeLessThan(4);

  await expect(panel.button(MOMENT)).toBeHidden();
  await panel.recapture('And now');
  const later = await newest(server);
  expect(later.bundle.dom_snapshot.text).not.toContain('Rename');
  expect((await findColour(chrome, server, later, GREEN)).count).toBe(0);
});

test('a hover state is offered once it has gone, and left out unless chosen', async ({ chrome, server, site }) => {
  const markup = `<style>b { display: none; position: absolute; padding: 40px; background: #0a0 } p:hover b { display: block }</style>
    <p>Hover<b>Tip</b></p>`;
  const page = await chrome.open(site.serve('/tip', markup));
  await page.locator('p').hover();
  const panel = await chrome.openPanel(page);
  await page.mouse.move(600, 400);
  await expect(panel.button(MOMENT)).toBeVisible();
  await panel.send('As it is now');
  expect((await findColour(chrome, server, await newest(server), GREEN)).count).toBe(0);
});

test('the picture of a shared tab has no bar in it', async ({ chrome, server, site }) => {
  const { page, panel } = await chrome.share(site.serve('/green', '<body style="background: #0a0"><canvas></canvas>'));
  await barOf(page);
  await panel.close();
  const again = await chrome.openPanel(page);
  await again.useMoment();
  await again.send('All green');
  expect((await findColour(chrome, server, await newest(server), GREEN)).share).toBe(1);
});

test('a frame of another origin counts as changed, and keeps its own moment', async ({ chrome, server, site }) => {
  site.serve('/menu', MENU);
  const page = await chrome.open(
    site.serve('/framed', `<iframe src="${site.otherOrigin}/menu" width="700" height="300"></iframe>`),
  );
  const rename = page.frameLocator('body > iframe').locator('#rename');
  const box = await rename.boundingBox();
  const panel = await chrome.openPanel(page);
  await panel.useMoment();
  await rename.evaluate((button) => button.parentElement.remove());
  await panel.circle(box);
  await panel.send('In the frame');
  expect((await newest(server)).bundle.elements).toMatchObject([
    { frame_path: ['iframe'], selector: '#rename', box: { x: 112, y: 72 } },
  ]);
});

test('a report is current, whether or not the page changed in a way that no event tells of', async ({
  chrome,
  server,
  site,
}) => {
  const markup = `<style>p { margin: 40px; padding: 40px } :checked + p { background: #0a0 }</style>
    <input id="box" type="checkbox" hidden><p id="price">Price</p><div id="host"></div>
    <div id="plain" style="height: 60px"></div><input id="field"><style>:invalid { box-shadow: 0 0 0 9px #0a0 }</style>
    <late-box style="display: block; height: 60px"></late-box>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>Inner</p>';
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync('p { outline: 9px solid #00f }');</script>`;
  const changes = [
    '',
    'box.checked = true',
    "field.setCustomValidity('No')",
    `plain.attachShadow({ mode: 'closed' }).innerHTML = '<div style="height: 60px; background: #0a0">'`,
    "document.styleSheets[0].cssRules[0].style.background = '#0a0'",
    `document.styleSheets[0].insertRule('p::after { content: ""; padding: 30px; background: #0a0 }')`,
    "host.shadowRoot.firstChild.style = 'padding: 20px; background: #0a0'",
    "document.adoptedStyleSheets[0].replaceSync('p { outline: 9px solid #0a0 }')",
    `customElements.define('late-box', class extends HTMLElement {
      constructor() { super().attachShadow({ mode: 'open' }).innerHTML = '<div style="height: 60px; background: #0a0">' }
    })`,
  ];
  for (const [index, change] of changes.entries()) {
    const page = await chrome.open(site.serve(`/quiet-${index}`, markup));
    const box = await page.locator('#price').boundingBox();
    const panel = await chrome.openPanel(page);
    await panel.circle(box);
    await page.keyboard.type('The price');
    await page.evaluate(change);
    await panel.send(' is wrong');
    const message = await newest(server);
    expect((await findColour(chrome, server, message, GREEN)).count > 1000, change).toBe(Boolean(change));
    expect(distanceFrom(await findColour(chrome, server, message, STROKE_RED), box), change).toBeLessThan(4);
    await page.close();
  }
});

test('a background that arrives after the click is in the report', async ({ chrome, server, site }) => {
  const asked = new Promise((resolve) => site.routes.set('/late.svg', (_, response) => resolve(response)));
  const page = await chrome.open(site.serve('/background', '<div id="hero" style="height: 200px"></div>'));
  await page.evaluate("hero.style.background = 'url(/late.svg)'");
  const response = await asked;
  const panel = await chrome.openPanel(page);
  await page.keyboard.type('The banner');
  response.writeHead(200, { 'Content-Type': 'image/svg+xml' });
  response.end('<svg xmlns="http://www.w3.org/2000/svg"><rect width="300" height="200" fill="#0a0"/></svg>');
  await page.waitForFunction(() => performance.getEntriesByName(`${location.origin}/late.svg`).length);
  await panel.send(' is wrong');
  expect((await findColour(chrome, server, await newest(server), GREEN)).count).toBeGreaterThan(1000);
});

test('a page that changes while the panel opens is photographed again', async ({ chrome, server, site }) => {
  const page = await chrome.open(site.serve('/changing', '<p id="price" style="padding: 60px">Old</p>'));
  await page.evaluate(() => {
    const change = () => {
      // The picture is taken meanwhile, and the DOM is read only afterwards.
      for (const until = Date.now() + 300; Date.now() < until; );
      self.price.style.background = '#0a0';
    };
    new MutationObserver(change).observe(document.documentElement, { childList: true });
  });
  const panel = await chrome.openPanel(page);
  await panel.send('The price');
  expect((await findColour(chrome, server, await newest(server), GREEN)).count).toBeGreaterThan(1000);
});

test('Review follows a shadow root, a field and a popover, and Send a canvas that Review cannot follow', async ({
  chrome,
  server,
  site,
}) => {
  const markup = `<canvas id="chart"></canvas><div id="host"></div><input id="city">
    <div id="tip" popover="manual" style="inset: 0 0 auto auto">A tip</div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>Before</p>'</script>`;
  const page = await chrome.open(site.serve('/widgets', markup));
  const panel = await chrome.openPanel(page);
  await panel.click('Review capture');
  const review = panel.frame.locator('#review');
  await expect(review).toContainText('Before');
  await page.evaluate("host.shadowRoot.firstChild.textContent = 'Afterwards'");
  await expect(review).toContainText('Afterwards');
  await page.evaluate("city.value = 'Lisbon'");
  await expect(review).toContainText('Lisbon');
  const picture = review.locator('img');
  const withoutTip = await picture.getAttribute('src');
  await page.evaluate('tip.showPopover()');
  await expect(picture).not.toHaveAttribute('src', withoutTip);
  await page.evaluate("Object.assign(chart.getContext('2d'), { fillStyle: '#0a0' }).fillRect(0, 0, 200, 100)");
  await panel.message.focus();
  await panel.send('The chart');
  expect((await findColour(chrome, server, await newest(server), GREEN)).count).toBeGreaterThan(1000);
});

test('closing the panel while it hides for a picture leaves the sharing bar in view', async ({ chrome, site }) => {
  const { page, panel } = await chrome.share(site.serve('/canvas', '<canvas></canvas>'));
  const bar = await (await barOf(page)).frameElement();
  const isBarSeen = () => bar.evaluate((frame) => frame.checkVisibility({ opacityProperty: true }));
  // The test stands for a worker whose "show" comes too late.
  await chrome.worker.evaluate(async (url) => {
    const [tab] = await self.chrome.tabs.query({ url });
    await self.chrome.tabs.sendMessage(tab.id, { command: 'hide' }, { frameId: 0 });
  }, page.url());
  expect(await isBarSeen()).toBe(false);
  await panel.close();
  await expect.poll(isBarSeen).toBe(true);
});

import { chromium, expect } from '@playwright/test';
import { chromiumPath } from './chromium.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];

/** Chromium as a user has it: a real window size, an unpacked extension, and a toolbar icon to click. */
export class Browser {
  #extensions = new Set();

  async start({ args = [], profile = '', ...options } = {}) {
    this.context = await chromium.launchPersistentContext(profile, {
      executablePath: chromiumPath(),
      // An emulated viewport differs from what captureVisibleTab sees.
      viewport: null,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: [...QUIET, '--window-size=1280,860', '--enable-unsafe-extension-debugging', ...args],
      ...options,
    });
    this.cdp = await this.context.browser().newBrowserCDPSession();
    return this;
  }

  /** Loads an extension, or reloads it. */
  async load(path) {
    const started = this.context.waitForEvent('serviceworker');
    await this.loadBeside(path);
    await this.loaded(await started);
  }

  /** Loads an extension that is not the one under test. */
  async loadBeside(path) {
    const { id } = await this.cdp.send('Extensions.loadUnpacked', { path });
    this.#extensions.add(id);
    return id;
  }

  /** Leaves one blank tab and no extension. Removing an extension also clears its storage. */
  async reset() {
    await this.context.unrouteAll();
    this.context.removeAllListeners('request');
    const [, ...opened] = this.context.pages();
    await Promise.all(opened.map((page) => page.close()));
    await this.uninstallAll();
    await this.context.clearCookies();
  }

  async uninstallAll() {
    for (const id of this.#extensions) await this.cdp.send('Extensions.uninstall', { id });
    this.#extensions.clear();
  }

  /** Opens a page, shares its tab and leaves the panel open. */
  async share(url) {
    const page = await this.open(url);
    const panel = await this.openPanel(page);
    await panel.share();
    return { page, panel };
  }

  /** Until its worker is activated, an extension misses a click on its icon. */
  async loaded(worker = this.context.serviceWorkers()[0]) {
    this.worker = worker ?? (await this.context.waitForEvent('serviceworker'));
    this.id = new URL(this.worker.url()).host;
    await expect.poll(() => this.worker.evaluate(() => self.serviceWorker?.state)).toBe('activated');
  }

  async open(url) {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  async tabTarget(page) {
    const { targetInfos } = await this.cdp.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const tabs = targetInfos.filter(({ url }) => url === page.url());
    expect(tabs, 'each open tab needs an address of its own').toHaveLength(1);
    return tabs[0].targetId;
  }

  async clickIcon(page) {
    await page.bringToFront();
    await this.cdp.send('Extensions.triggerAction', { id: this.id, targetId: await this.tabTarget(page) });
  }

  async openPanel(page) {
    await this.clickIcon(page);
    const panel = await this.panelOf(page);
    await expect(panel.message).toBeFocused();
    return panel;
  }

  /** Waits for a panel that has heard from the service worker. */
  async panelOf(page) {
    // A panel of an earlier page, or of the extension before a reload, can still be there.
    const isReady = () => Boolean(self.chrome.runtime?.id) && !document.querySelector('#send').disabled;
    await expect
      .poll(() =>
        panelFrame(page)
          ?.evaluate(isReady)
          .catch(() => false),
      )
      .toBe(true);
    const panel = new Panel(page, panelFrame(page));
    await expect(panel.projectLine).not.toBeEmpty();
    return panel;
  }

  async stopWorker(page) {
    const session = await this.context.newCDPSession(page);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  stop() {
    return this.context.close();
  }
}

export const panelFrame = (page) =>
  page.frames().find((frame) => /^chrome-extension:.*panel\.html.*#\d/.test(frame.url()));

export async function barOf(page) {
  const find = () => page.frames().find((frame) => frame.url().includes('panel/bar.html'));
  await expect
    .poll(() =>
      find()
        ?.locator('main')
        .isVisible()
        .catch(() => false),
    )
    .toBe(true);
  return find();
}

/** Presses a button until it goes. A guarded one drops a click that comes just as it moves. */
export async function pressGuarded(button) {
  await expect(button).toBeVisible();
  const element = await button.elementHandle();
  await expect(async () => {
    if (await element.isVisible()) await element.click({ timeout: 3000 });
    await element.waitForElementState('hidden', { timeout: 2000 });
  }).toPass();
}

class Panel {
  constructor(page, frame) {
    this.page = page;
    this.frame = frame;
    this.message = frame.getByRole('textbox', { name: 'Message' });
    this.projectLine = frame.locator('#project-line');
    this.guesses = frame.locator('#guesses span');
    this.saved = frame.getByRole('log').getByText(/^Saved/);
  }

  button(name) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  /** A press made just as the frame changes its size lands outside it, where Playwright does not notice the miss. */
  async click(name, options) {
    await this.button(name).waitFor(options);
    const heard = await this.frame.evaluateHandle(() => {
      const heard = { click: false };
      const note = ({ target }) => (heard.click ||= Boolean(target.closest('button')));
      addEventListener('click', note, { capture: true });
      return heard;
    });
    // A button can remove the frame.
    const hasLanded = () => heard.evaluate(({ click }) => click).catch(() => true);
    do {
      await this.painted();
      await this.button(name).click(options);
    } while (!(await hasLanded()));
  }

  /** A guarded button drops a click that comes just as the panel moves, and a user then clicks again. */
  async share() {
    const stop = this.button('Stop sharing');
    await expect(async () => {
      if (!(await stop.isVisible())) await this.click('Share tab', { timeout: 5000 });
      await expect(stop).toBeVisible({ timeout: 3000 });
    }).toPass({ timeout: 30_000 });
  }

  async close() {
    await this.click('Close');
    await expect.poll(() => panelFrame(this.page)).toBeUndefined();
  }

  text(text) {
    return this.frame.getByText(text);
  }

  /** Types on the real keyboard, wherever the focus is, and waits until the server has it. */
  async send(words, submit = () => this.page.keyboard.press('Enter')) {
    const before = await this.saved.count();
    await this.page.keyboard.type(words);
    await submit();
    await expect(this.saved).toHaveCount(before + 1);
  }

  recapture(words) {
    return this.send(words, () => this.click('Full recapture & send'));
  }

  async pin(locator) {
    const pins = this.frame.getByRole('list', { name: 'Pins' }).getByRole('listitem');
    const before = await pins.count();
    if ((await this.button('Pick element').getAttribute('aria-pressed')) === 'false') await this.click('Pick element');
    await expect(this.button('Pick element')).toHaveAttribute('aria-pressed', 'true');
    await this.painted();
    const { x, y, width, height } = await locator.boundingBox();
    await this.page.mouse.click(x + width / 2, y + height / 2);
    await expect(pins).toHaveCount(before + 1);
  }

  /** Docks the panel at the far side if it lies over a box of the viewport, or close to it. */
  async uncover({ x, y, height }) {
    // The site remembers where an earlier report left it.
    if (await this.button('Dock at the bottom').isVisible()) {
      await this.click('Dock at the bottom');
      await expect.poll(async () => (await this.box()).width).toBeGreaterThan(400);
    }
    await this.painted();
    const own = await this.box();
    if (y + height + 40 < own.y) return;
    await this.click(x < own.x + own.width / 2 ? 'Dock right' : 'Dock left');
    await expect.poll(async () => (await this.box()).y).toBeLessThan(own.y);
    await this.painted();
  }

  async box() {
    return (await this.frame.frameElement()).boundingBox();
  }

  async useMoment() {
    await this.click('Use the moment of the click');
    await expect(this.button('Use the moment of the click')).toHaveAttribute('aria-pressed', 'true');
  }

  /** Draws one stroke through points of the viewport. */
  async draw([first, ...rest]) {
    if ((await this.button('Draw focus').getAttribute('aria-pressed')) === 'false') await this.click('Draw focus');
    await expect(this.button('Draw focus')).toHaveAttribute('aria-pressed', 'true');
    await this.painted();
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    for (const point of rest) await this.page.mouse.move(...point);
    await this.page.mouse.up();
    await expect(this.message).toBeFocused();
  }

  /** Draws a ring around a box of the viewport. */
  circle({ x, y, width, height }) {
    const at = (turn) => [
      x + width / 2 + (width / 2 + 20) * Math.cos(turn),
      y + height / 2 + (height / 2 + 14) * Math.sin(turn),
    ];
    return this.draw(Array.from({ length: 25 }, (_, step) => at((step * Math.PI) / 12)));
  }

  /** Waits until the frame has the size that its content asks for, and is on screen so. */
  async painted() {
    await expect
      .poll(() => this.frame.evaluate(() => innerHeight - document.querySelector('main').offsetHeight))
      .toBe(0);
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }
}

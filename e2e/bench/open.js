import { fileURLToPath } from 'node:url';
import { interleave, reportRatio, settle, withProduct } from './measure.js';

// The panel focuses its textbox in a script that runs before this moment.
const parsedAt = () => performance.timeOrigin + performance.getEntriesByType('navigation')[0].domInteractive;

export default () =>
  withProduct(async ({ site, chrome }) => {
    const ourId = chrome.id;
    await chrome.load(fileURLToPath(new URL('empty-frame', import.meta.url)));
    const clickToFrame = (id) => async () => {
      const page = await chrome.open(`${site.url}/checkout`);
      const targetId = await chrome.tabTarget(page);
      await settle();
      const opened = page.waitForEvent('framenavigated', (frame) => frame.url().includes(id));
      const clicked = Date.now();
      await chrome.cdp.send('Extensions.triggerAction', { id, targetId });
      const frame = await opened;
      await frame.waitForLoadState();
      if (id === ourId && (await frame.evaluate('document.activeElement.id')) !== 'message')
        throw new Error('The textbox has no focus.');
      const elapsed = (await frame.evaluate(parsedAt)) - clicked;
      await page.close();
      return elapsed;
    };
    const { ours, empty } = await interleave(15, { ours: clickToFrame(ourId), empty: clickToFrame(chrome.id) });
    reportRatio('Icon click to a focused textbox', ours, ['empty frame', empty], 'ms', 1.5);
  });

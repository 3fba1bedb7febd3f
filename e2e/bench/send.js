import { breakShop } from '../support/shop.js';
import { tablePage } from '../support/table.js';
import { interleave, reportRatio, settle, withProduct } from './measure.js';
import { enterToStored } from './stored.js';

async function barePng() {
  const start = performance.now();
  await chrome.tabs.captureVisibleTab({ format: 'png' });
  return performance.now() - start;
}

export default () =>
  withProduct(async ({ server, site, chrome }) => {
    const pages = [
      ['Enter to stored', `${site.url}/checkout`, 1, breakShop],
      ['Enter to stored, 2,000-row table', site.serve('/table', tablePage(2000)), 2],
    ];
    for (const [what, url, target, use] of pages) {
      const page = await chrome.open(url);
      await use?.(page);
      const panel = await chrome.openPanel(page);
      const { ours, bare } = await interleave(11, {
        ours: () => enterToStored(chrome, server, panel),
        bare: () => settle().then(() => chrome.worker.evaluate(barePng)),
      });
      reportRatio(what, ours, ['bare PNG', bare], 'ms', target);
      await page.close();
    }
  });

import { App } from '../apps/app.js';
import { breakShop } from '../support/shop.js';
import { interleave, reportRatio, withProduct } from './measure.js';
import { enterToStored } from './stored.js';

export default () =>
  withProduct(async ({ server, chrome }) => {
    const app = await new App().start('react');
    const page = await chrome.open(app.url);
    await breakShop(page);
    const withMarks = (targets) => async () => {
      const elapsed = await enterToStored(chrome, server, page, async (panel) => {
        for (const target of targets) await panel.circle(await target.boundingBox());
      });
      const { elements = [] } = (await server.newestSession()).messages[0].bundle;
      if (elements.filter(({ owners }) => owners?.length).length !== targets.length)
        throw new Error(`The report does not have ${targets.length} marks with owners.`);
      return elapsed;
    };
    const targets = [page.getByRole('textbox'), ...(await page.getByRole('button').all())];
    const { marked, bare } = await interleave(41, { marked: withMarks(targets), bare: withMarks([]) });
    reportRatio('Enter to stored, three marks with owners', marked, ['with no marks', bare], 'ms', 1.25);
    await app.stop();
  });

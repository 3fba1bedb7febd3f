import { readFileSync } from 'node:fs';
import { overHttp } from '../support/mcp.js';
import { shareRemotely } from '../support/remote.js';
import { breakShop } from '../support/shop.js';
import { interleave, reportRatio, timed, withProduct } from './measure.js';

export default () =>
  withProduct(
    async ({ server, site, chrome }) => {
      await server.addProject('Shop', site.url);
      await server.run('remote', 'add', 'bench', '--project', 'Shop');
      const token = readFileSync(`${server.data}/remote/bench.token`, 'utf8').trim();
      const page = await chrome.open(`${site.url}/checkout`);
      await breakShop(page);
      const panel = await chrome.openPanel(page);
      await panel.send('The total shows NaN');
      await panel.share();
      await shareRemotely(panel);
      const local = await overHttp(`${server.url}/mcp`);
      const remote = await overHttp(`http://127.0.0.1:${server.remotePort}/mcp`, { Authorization: `Bearer ${token}` });
      // Together these stay under a client's 120 requests a minute.
      for (const tool of ['get_session', 'snapshot']) {
        const times = await interleave(51, {
          remote: () => timed(() => remote.call(tool)),
          local: () => timed(() => local.call(tool)),
        });
        reportRatio(`\`${tool}\` through the remote listener`, times.remote, ['local', times.local], 'ms', 1.2);
      }
      await Promise.all([local.close(), remote.close()]);
    },
    ['--remote-port', '0'],
  );

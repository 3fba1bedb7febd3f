// An inspector makes each console call far slower, so these browsers have none. Their page asks the site for work.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { chromiumPath, SANDBOX_FLAGS } from '../support/chromium.js';
import { Server } from '../support/server.js';
import { Site } from '../support/site.js';
import { interleave, reportRatio, settle } from './measure.js';

async function work() {
  const [button, list] = document.querySelectorAll('button, ul');
  button.onclick = () => {
    list.replaceChildren(
      ...Array.from({ length: 10 }, () => Object.assign(document.createElement('li'), { textContent: Math.random() })),
    );
    list.offsetHeight;
  };
  for (let i = 0; i < 1000; i++) console.log('item %d', i, { id: i, tags: ['a', 'b'], at: Math.random() });
  for (let i = 0; i < 200; i++) await (await fetch(`/status/200/${i}`)).json();
  for (let i = 0; i < 500; i++) button.click();
}

/** Does the work as it loads, and reports. It is then told to load again, or to repeat the work and weigh its heap. */
async function obey(work) {
  await work();
  let figure = performance.now();
  for (;;) {
    const isRecorded = (await fetch('/missing', { signal: 1 }).catch((error) => error.stack)).includes('lookhere');
    const repeats = await (await fetch(`/report?${new URLSearchParams({ figure, isRecorded })}`)).json();
    if (!repeats) return location.reload();
    for (let i = 0; i < repeats; i++) await work();
    // The console keeps what it was given, with or without a recorder.
    console.clear();
    await self.gc({ type: 'major', execution: 'async' });
    figure = performance.memory.usedJSHeapSize / 2 ** 20;
  }
}

async function startBrowser(extensionFolder) {
  const [site, profile] = [await new Site().start(), mkdtempSync(`${tmpdir()}/lookhere-profile-`)];
  const url = site.serve('/busy', `<button>Add</button><ul></ul><script>(${obey})(${work})</script>`);
  const flags =
    '--headless --no-first-run --disable-background-networking --disable-component-update --disable-sync --enable-precise-memory-info --js-flags=--expose-gc';
  const nextReport = () =>
    new Promise((resolve) =>
      site.routes.set('/report', (request, response) =>
        resolve({ query: new URL(request.url, url).searchParams, response }),
      ),
    );
  let report = nextReport();
  const browser = spawn(
    chromiumPath(),
    [...flags.split(' '), ...SANDBOX_FLAGS, `--user-data-dir=${profile}`, `--load-extension=${extensionFolder}`, url],
    { stdio: 'ignore', detached: true },
  );
  await report;
  await settle(3000);
  return {
    async ask(repeats) {
      const { response } = await report;
      report = nextReport();
      response.end(String(repeats));
      const { query } = await report;
      if (query.get('isRecorded') !== String(Boolean(extensionFolder))) throw new Error('The wrong browser records.');
      return Number(query.get('figure'));
    },
    async stop() {
      process.kill(-browser.pid, 'SIGKILL');
      await once(browser, 'exit');
      site.stop();
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}

export default async function () {
  const server = await new Server().start();
  const [recorded, bare] = [await startBrowser(server.extensionFolder), await startBrowser('')];
  try {
    const load = (browser) => () => settle(300).then(() => browser.ask(0));
    const times = await interleave(41, { recorded: load(recorded), bare: load(bare) });
    reportRatio('A busy page, recorded', times.recorded, ['no extension', times.bare], 'ms', 1.03);
    const [early, late] = [await recorded.ask(10), await recorded.ask(40)];
    reportRatio('Its heap after 50 rounds', late, ['after 10', early], 'MiB', 1.05);
  } finally {
    await Promise.all([recorded.stop(), bare.stop(), server.remove()]);
  }
}

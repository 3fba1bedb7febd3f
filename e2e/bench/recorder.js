// An inspector makes each console call far slower, so these browsers have none. Their page asks the site for work.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import WebSocket from 'ws';
import { chromiumPath, SANDBOX_FLAGS } from '../support/chromium.js';
import { Server } from '../support/server.js';
import { Site } from '../support/site.js';
import { geometricMean, reportInterval, reportRatio, settle } from './measure.js';
import { BUSY, REACT, SCROLL } from './workloads.js';

/** Two launches of one browser differ by a few percent, so the interval is taken over launches. */
const LAUNCHES = 10;
const ROUNDS = new Map([
  [BUSY, 20],
  [REACT, 40],
  [SCROLL, 4],
]);
const FLAGS = [
  ...[
    '--headless',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
  ...['--enable-precise-memory-info', '--js-flags=--expose-gc', '--remote-debugging-port=0', ...SANDBOX_FLAGS],
];

/** Does the work as it loads, and reports. It is then told to load a page, or to repeat the work and weigh its heap. */
async function obey(work) {
  let figure = await work().catch(String);
  for (;;) {
    const isRecorded = (await fetch('/missing', { signal: 1 }).catch((error) => error.stack)).includes('lookhere');
    const { path, repeats } = await (await fetch(`/report?${new URLSearchParams({ figure, isRecorded })}`)).json();
    if (path) return location.replace(path);
    for (let i = 0; i < repeats; i++) await work();
    // The console keeps what it was given, with or without a recorder.
    console.clear();
    // Up to a second of entries still waits to cross to the recorder, and how many is chance.
    await new Promise((resolve) => setTimeout(resolve, 2000));
    await self.gc({ type: 'major', execution: 'async' });
    figure = performance.memory.usedJSHeapSize / 2 ** 20;
  }
}

/** Opens a CDP socket that enables no domain, and returns a function that sends mouse input through it. */
async function connectMouse(profile) {
  const [port] = readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n');
  const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  const socket = new WebSocket(targets.find(({ type }) => type === 'page').webSocketDebuggerUrl);
  await once(socket, 'open');
  // The browser is killed at the end.
  socket.on('error', () => {});
  return (params) => {
    socket.send(JSON.stringify({ id: 1, method: 'Input.dispatchMouseEvent', params }));
    return once(socket, 'message');
  };
}

async function startBrowser(extensionFolder) {
  const [site, profile] = [await new Site().start(), mkdtempSync(`${tmpdir()}/lookhere-profile-`)];
  let mouse;
  const sendInput = async (params) => {
    mouse ??= await connectMouse(profile);
    await mouse(params);
  };
  const pathOf = (workload) => `/${workload.name.replaceAll(' ', '-')}`;
  for (const workload of ROUNDS.keys())
    site.serve(pathOf(workload), `${workload.markup(site, sendInput)}<script>(${obey})(${workload.work})</script>`);
  const nextReport = () =>
    new Promise((resolve) =>
      site.routes.set('/report', (request, response) =>
        resolve({ query: new URL(request.url, site.url).searchParams, response }),
      ),
    );
  let report = nextReport();
  const browser = spawn(
    chromiumPath(),
    [...FLAGS, `--user-data-dir=${profile}`, `--load-extension=${extensionFolder}`, site.url + pathOf(BUSY)],
    { stdio: 'ignore', detached: true },
  );
  await report;
  async function ask(order) {
    const { response } = await report;
    report = nextReport();
    response.end(JSON.stringify(order));
    const { query } = await report;
    if (query.get('isRecorded') !== String(Boolean(extensionFolder))) throw new Error('The wrong browser records.');
    if (!Number(query.get('figure'))) throw new Error(query.get('figure'));
    return Number(query.get('figure'));
  }
  return {
    load: (workload) => settle(200).then(() => ask({ path: pathOf(workload) })),
    weighAfter: (repeats) => ask({ repeats }),
    async stop() {
      process.kill(-browser.pid, 'SIGKILL');
      await once(browser, 'exit');
      site.stop();
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}

/**
 * Returns each browser's mean time. They take turns to go first, and the first round only warms up.
 * The machine's pace drifts, which cancels in a ratio of geometric means and not in one of medians.
 */
async function compare(browsers, workload) {
  const times = [[], []];
  for (let round = 0; round <= ROUNDS.get(workload); round++)
    for (const side of round % 2 ? [0, 1] : [1, 0]) times[side].push(await browsers[side].load(workload));
  return times.map((all) => geometricMean(all.slice(1)));
}

export default async function () {
  const server = await new Server().start();
  const pairs = new Map([...ROUNDS.keys()].map((workload) => [workload, []]));
  try {
    for (let launch = 1; launch <= LAUNCHES; launch++) {
      const browsers = await Promise.all([server.extensionFolder, ''].map(startBrowser));
      try {
        await settle(3000);
        for (const [workload, found] of pairs) found.push(await compare(browsers, workload));
      } finally {
        await Promise.all(browsers.map((browser) => browser.stop()));
      }
    }
    for (const [{ name }, found] of pairs) reportInterval(`${name}, recorded`, found, 'no extension', 'ms', 1.03);
    await weighHeap(server.extensionFolder);
  } finally {
    await server.remove();
  }
}

/** In a browser of its own, since what the other workloads leave would hide a small growth. */
async function weighHeap(extensionFolder) {
  const recorded = await startBrowser(extensionFolder);
  try {
    await settle(3000);
    await recorded.load(BUSY);
    const [early, late] = [await recorded.weighAfter(10), await recorded.weighAfter(40)];
    reportRatio('The busy page’s heap after 50 rounds', late, ['after 10', early], 'MiB', 1.05);
  } finally {
    await recorded.stop();
  }
}

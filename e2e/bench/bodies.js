import { readFileSync } from 'node:fs';
import { ROOT } from '../support/build.js';
import { Server } from '../support/server.js';
import { reportAmount, residentMiB } from './measure.js';

const ROOM = 32 * 2 ** 20 - 2000;
const filler = (piece, bytes) => piece.repeat(Math.floor(bytes / piece.length));
// What follows a PNG's last chunk is stored with it.
const paddedPng = (bytes) =>
  Buffer.concat([readFileSync(`${ROOT}extension/icons/128.png`)], Math.floor(bytes * 0.75)).toString('base64');

const BODIES = {
  images: () => ({ images: [1, 2].map(() => ({ data_base64: paddedPng(ROOM / 2) })) }),
  DOM: () => ({ bundle: { dom_snapshot: { html: filler('<p>x</p>', ROOM) } } }),
  console: () => ({
    bundle: {
      console_logs: Array.from({ length: 80_000 }, (_, i) => ({ message: `${i}`.padEnd(ROOM / 80_000 - 15) })),
    },
  }),
  block: () => ({
    task: `Words\n\`\`\`json a2gent_browser_diagnostic\n${JSON.stringify({ dom_snapshot: { html: filler('<p>x</p>', ROOM) } })}\n\`\`\``,
  }),
};

export default async function () {
  const peaks = [];
  for (const make of Object.values(BODIES)) {
    const [server, body] = [await new Server().start(), make()];
    await Promise.all(Array.from({ length: 8 }, () => server.call('POST', '/sessions', body)));
    peaks.push(residentMiB(server.process.pid, 'VmHWM'));
    await server.remove();
  }
  reportAmount('Peak memory, 8 bodies of 32 MiB at once', Math.max(...peaks), 'MiB', 512);
}

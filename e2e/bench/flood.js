import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINARY } from '../support/build.js';
import { Server } from '../support/server.js';
import { interleave, reportAmount, reportRatio, residentMiB, settle, timed } from './measure.js';

const BYTES = 100e6;

function devServerOutput() {
  const request = (i) =>
    `\x1b[32mGET\x1b[0m /api/products/${i}?page=2 200 in ${i % 90}ms (compile: 4ms, render: 9ms)\n`;
  const error = (i) => `TypeError: no price for ${i}\n${'    at total (src/lib/cart.js:12:5)\n'.repeat(10)}`;
  const block = Array.from({ length: 10_000 }, (_, i) => (i % 100 ? request(i) : error(i))).join('');
  return Buffer.alloc(BYTES, block);
}

export default async function flood() {
  const server = await new Server().start();
  try {
    const cwd = server.data;
    await server.call('POST', '/projects', { name: 'flood', folder: cwd });
    writeFileSync(join(cwd, 'flood.txt'), devServerOutput());
    // The outer script is the user's terminal, which both have.
    const inTerminal = (command) => () =>
      timed(async () => {
        const [code] = await once(spawn('script', ['-qec', command, '/dev/null'], { cwd, stdio: 'ignore' }), 'exit');
        if (code !== 0) throw new Error(`${command} ended with ${code}.`);
      });
    await settle(3000);
    const before = residentMiB(server.process.pid);
    const { ours, theirs } = await interleave(15, {
      ours: inTerminal(`${BINARY} run --data . -- cat flood.txt`),
      theirs: inTerminal(`script -qec 'cat flood.txt' /dev/null`),
    });
    reportRatio('100 MB through `lookhere run`', ours, ['`script`', theirs], 'ms', 1.5);
    reportAmount('The server’s peak growth for it', residentMiB(server.process.pid, 'VmHWM') - before, 'MiB', 16);
  } finally {
    await server.remove();
  }
}

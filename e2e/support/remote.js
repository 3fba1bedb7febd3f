import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import WebSocket from 'ws';
import { test as base, expect } from './fixtures.js';
import { Front } from './front.js';
import { Server } from './server.js';

/** A remote client with a token, who comes through the front. */
class Client {
  constructor(front, token) {
    this.url = front.url;
    this.token = token;
    this.headers = token ? { Authorization: `Bearer ${token}` } : {};
  }

  async request(method, path, body, headers) {
    const response = await fetch(this.url + path, {
      method,
      body: body && JSON.stringify(body),
      headers: { ...this.headers, ...headers },
    });
    return { status: response.status, body: await response.json().catch(() => null) };
  }

  call(name, args) {
    return this.request('POST', '/call', { name, arguments: args });
  }

  /** Opens the WebSocket and says hello. `next` gives each answer, or the code that it closed with. */
  async bridge() {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/bridge`);
    const closed = once(socket, 'close').then(([code]) => code);
    const next = () => Promise.race([once(socket, 'message').then(([data]) => JSON.parse(data)), closed]);
    const ask = (message) => {
      socket.send(JSON.stringify(message));
      return next();
    };
    await once(socket, 'open');
    return { socket, closed, ask, welcome: await ask({ type: 'hello', token: this.token }) };
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  front: async ({}, use, testInfo) => {
    mkdirSync(testInfo.outputDir, { recursive: true });
    const front = await new Front().start(testInfo.outputDir);
    // Node 20 cannot add a certificate once it runs. curl and lookhere check it.
    Object.assign(process.env, { NODE_TLS_REJECT_UNAUTHORIZED: '0', SSL_CERT_FILE: front.certificate.file });
    await use(front);
    delete process.env.NODE_TLS_REJECT_UNAUTHORIZED;
    delete process.env.SSL_CERT_FILE;
    front.stop();
  },
  server: async ({ front }, use) => {
    const server = new Server();
    server.flags = ['--remote-port', '0', '--public-url', front.url];
    front.target = (await server.start()).remotePort;
    await use(server);
    await server.remove();
  },
  withToken: ({ front }, use) => use((token) => new Client(front, token)),
  addClient: ({ server, withToken }, use) =>
    use(async (name, ...flags) => {
      const printed = await server.run('remote', 'add', name, ...flags);
      const token = readFileSync(`${server.data}/remote/${name}.token`, 'utf8').trim();
      expect(printed).not.toContain(token);
      return withToken(token);
    }),
});

export async function shareRemotely(panel) {
  await panel.click('Share with remote agents');
  await expect(panel.button('Share with remote agents')).toHaveAttribute('aria-pressed', 'true');
}

import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { certificateFor } from './tls.js';

export const PUBLIC_HOST = 'agents.example.test';

/** Stands where a tunnel would: it ends TLS, passes on a public Host, and adds no header. */
export class Front {
  /** The port that it forwards to. */
  target = 0;
  /** Answers in place of the target, as a login page does. */
  intercept;
  #sockets = new Set();

  async start(folder) {
    this.certificate = certificateFor(PUBLIC_HOST, folder);
    this.listener = createServer(this.certificate, (asked, response) =>
      (this.intercept ?? this.#forward).call(this, asked, response),
    );
    this.listener.on('upgrade', (asked, socket) => this.#upgrade(asked, socket));
    this.listener.on('connection', (socket) => this.#sockets.add(socket));
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    this.url = `https://localhost:${this.listener.address().port}`;
    return this;
  }

  #forward(asked, response) {
    const options = { host: '127.0.0.1', port: this.target, method: asked.method, path: asked.url, agent: false };
    const onward = request({ ...options, headers: { ...asked.headers, host: PUBLIC_HOST } }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on('error', () => response.headersSent || response.writeHead(502).end('Bad gateway'));
    response.on('close', () => onward.destroy());
    asked.pipe(onward);
  }

  #upgrade({ url, headers }, socket) {
    const lines = Object.entries({ ...headers, host: PUBLIC_HOST }).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(this.target, '127.0.0.1');
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.pipe(onward).pipe(socket);
    socket.on('error', () => onward.destroy());
    onward.on('error', () => socket.destroy());
  }

  stop() {
    for (const socket of this.#sockets) socket.destroy();
    this.listener.close();
  }
}

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';

export const SHOP = readFileSync(new URL('../pages/shop.html', import.meta.url), 'utf8');
const SHOP_SCRIPT = readFileSync(new URL('../pages/cart.js', import.meta.url), 'utf8');

/** A web app under test. `/status/500` answers with that status, and `/checkout` is a shop with a fault. */
export class Site {
  routes = new Map();
  requests = [];

  async start(tls) {
    const answer = (request, response) => {
      const { pathname } = new URL(request.url, 'http://site');
      this.requests.push(pathname);
      if (this.routes.has(pathname)) return this.routes.get(pathname)(request, response);
      response.writeHead(Number(/^\/status\/(\d+)/.exec(pathname)?.[1] ?? 404)).end('{}');
    };
    this.listener = (tls ? createHttpsServer(tls, answer) : createHttpServer(answer)).listen(0, '127.0.0.1');
    await once(this.listener, 'listening');
    this.port = this.listener.address().port;
    this.url = `http://localhost:${this.port}`;
    this.otherOrigin = `http://127.0.0.1:${this.port}`;
    this.serve('/checkout', SHOP);
    this.serve('/src/cart.js', SHOP_SCRIPT, { 'Content-Type': 'text/javascript' });
    this.serve('/api/cart', '{}');
    this.routes.set('/api/order', (_, response) => response.writeHead(500).end('{}'));
    return this;
  }

  /** Serves a page, and gives its address. */
  serve(path, body, headers) {
    this.routes.set(path, (_, response) =>
      response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', ...headers }).end(body),
    );
    return this.url + path;
  }

  stop() {
    this.listener.closeAllConnections();
    this.listener.close();
  }
}

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BINARY } from './build.js';

/** The real binary on a data folder of its own. It keeps its port over a restart. */
export class Server {
  data = mkdtempSync(join(tmpdir(), 'lookhere-'));
  port = 0;
  flags = [];

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(program = BINARY, options = {}) {
    this.process = spawn(program, ['--port', this.port, '--data', this.data, ...this.flags], {
      stdio: ['ignore', 'pipe', 'inherit'],
      ...options,
    });
    this.ended = once(this.process, 'exit').then(() => ['']);
    const greeting = String((await Promise.race([once(this.process.stdout, 'data'), this.ended]))[0]);
    if (!greeting) throw new Error('The server did not start.');
    this.port = Number(/localhost:(\d+)/.exec(greeting)[1]);
    this.remotePort = Number(/Remote +\S+:(\d+)/.exec(greeting)?.[1]);
    this.extensionFolder = /Extension +(.+)/.exec(greeting)[1];
    return this;
  }

  async stop(signal = 'SIGTERM') {
    if (this.process?.kill(signal)) await once(this.process, 'exit');
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }

  async call(method, path, body) {
    const response = await fetch(this.url + path, { method, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  /** Runs a command on this data folder, and gives what it printed. */
  async run(...args) {
    const { stdout, stderr } = await promisify(execFile)(BINARY, [...args, '--data', this.data]).catch(
      (failure) => failure,
    );
    return stdout + stderr;
  }

  setAgents(agents) {
    writeFileSync(join(this.data, 'agents.json'), JSON.stringify(agents));
  }

  session(id) {
    return this.call('GET', `/sessions/${id}`);
  }

  async text(path) {
    return (await fetch(this.url + path)).text();
  }

  sessions() {
    return this.call('GET', '/sessions');
  }

  async newestSession() {
    return this.session((await this.sessions())[0].id);
  }

  addProject(name, ...url_patterns) {
    return this.call('POST', '/projects', { name, url_patterns });
  }

  /** The bytes of every file under the data folder, as one string. */
  everyFile() {
    const files = readdirSync(this.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join('\n');
  }
}

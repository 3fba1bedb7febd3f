import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '../support/fixtures.js';

export const scripted = (...traits) => [
  process.execPath,
  fileURLToPath(new URL('scripted.js', import.meta.url)),
  ...traits,
];

/** A project whose agent is the scripted one. */
class Project {
  constructor(server) {
    this.server = server;
    this.folder = join(server.data, 'app');
    mkdirSync(this.folder);
  }

  use(command, settings) {
    this.server.setAgents({ scripted: { command, ...settings } });
  }

  log(wanted) {
    const path = join(this.folder, 'agent.log');
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line)).filter(({ event }) => event === wanted);
  }

  async start(task, more) {
    return (await this.server.call('POST', '/sessions', { project_id: this.id, task, ...more })).id;
  }

  say(id, message) {
    return this.server.call('POST', `/sessions/${id}/messages`, { message });
  }

  /** Waits for a status, and gives the session. */
  async reaches(id, status) {
    await expect.poll(async () => (await this.server.session(id)).status, { intervals: [50] }).toBe(status);
    return this.server.session(id);
  }

  async hasSaid(id, content) {
    await expect
      .poll(async () => (await this.server.session(id)).messages.at(-1).content, { intervals: [50] })
      .toBe(content);
  }
}

export const test = base.extend({
  project: async ({ server, site }, use) => {
    const project = new Project(server);
    project.use(scripted());
    const fields = { name: 'Shop', url_patterns: [site.url, 'https://*.shop.test'], notes: 'Prices are in cents.' };
    project.id = (await server.call('POST', '/projects', { ...fields, folder: project.folder, agent: 'scripted' })).id;
    await use(project);
  },
});

/** A process that has exited and waits to be reaped is not running. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync(`/proc/${pid}`) || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

// What ten times the usual size costs.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32, deflateSync } from 'node:zlib';
import { ROOT } from '../support/build.js';
import { overHttp } from '../support/mcp.js';
import { Server } from '../support/server.js';
import { interleave, reportAmount, reportRatio, residentMiB, timed } from './measure.js';

const BUNDLE = JSON.parse(readFileSync(`${ROOT}capture/testdata/bundle.json`));
let said = 0;

/** No two messages have the same words or errors, which the index would hold once. */
function evidence() {
  const page_errors = Array.from({ length: 10 }, () => ({
    type: 'error',
    message: `TypeError: no total in row ${said++}`,
  }));
  return { message: `The total is still wrong in order ${said++}`, bundle: { ...BUNDLE, page_errors } };
}

const say = (server, id) => server.call('POST', `/sessions/${id}/messages`, evidence());

async function sessionOf(server, count) {
  const { id } = await server.call('POST', '/sessions', {});
  for (let i = 0; i < count; i++) await say(server, id);
  return id;
}

async function messages(server) {
  const importing = async (count) => {
    const body = await (await fetch(`${server.url}/sessions/${await sessionOf(server, count)}/export`)).blob();
    // The search brings the index up to date, so that its cost counts.
    return () =>
      timed(async () => {
        const response = await fetch(`${server.url}/sessions/import`, { method: 'POST', body });
        if (!response.ok) throw new Error(await response.text());
        await server.call('GET', '/sessions?q=total');
      });
  };
  const imports = await interleave(7, { small: await importing(5), large: await importing(50) });
  reportRatio('Import and index 50 messages', imports.large, ['5', imports.small], 'ms', 12);

  const adding = (count) => async () => {
    const id = await sessionOf(server, count - 1);
    return timed(() => say(server, id));
  };
  const adds = await interleave(11, { small: adding(5), large: adding(60) });
  reportRatio('Store message 60', adds.large, ['message 5', adds.small], 'ms', 1.5);
}

async function frames(server) {
  const script_url = 'http://shop.test/app.js';
  const stack = Array.from({ length: 20 }, (_, i) => `    at f (${script_url}:1:${i + 1})`).join('\n');
  const page_errors = Array.from({ length: 100 }, (_, i) => ({ type: 'error', message: `Error ${i}`, stack }));
  const sending = (bytes) => {
    const map = { version: 3, sources: ['app.js'], sourcesContent: ['a();'.repeat(bytes / 4)], mappings: 'AAAA' };
    const body = { task: 'Broken', bundle: { ...BUNDLE, page_errors }, source_maps: [{ script_url, map }] };
    return () => timed(() => server.call('POST', '/sessions', body));
  };
  const times = await interleave(11, { small: sending(100_000), large: sending(1_000_000) });
  reportRatio('2,000 frames in a line of 1 MB', times.large, ['100 KB', times.small], 'ms', 2);
}

async function stream(server) {
  const kilobytesRendered = async (paragraphs) => {
    server.setAgents({ scripted: { command: [process.execPath, `${ROOT}e2e/agents/scripted.js`, `${paragraphs}`] } });
    const project = await server.call('POST', '/projects', {
      name: crypto.randomUUID(),
      folder: server.data,
      agent: 'scripted',
    });
    const { id } = await server.call('POST', '/sessions', { project_id: project.id, task: '#stream' });
    const versions = new Set();
    while ((await server.session(id)).status !== 'answered') {
      versions.add(await server.text(`/chat/${id}/update`));
      await sleep(20);
    }
    return [...versions].join('').length / 1000;
  };
  // A short answer has so few versions that one more or less is a tenth of its size.
  let small = 0;
  for (let answer = 0; answer < 10; answer++) small += (await kilobytesRendered(5)) / 10;
  const large = await kilobytesRendered(50);
  reportRatio('HTML rendered for a streamed answer of 50 KB', large, ['5 KB', small], 'KB', 15);
}

function blackPng(width, height) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, ...data) => {
    const named = Buffer.concat([Buffer.from(type), ...data]);
    return [number(named.length - 4), named, number(crc32(named))];
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    ...chunk('IHDR', number(width), number(height), Buffer.from([8, 2, 0, 0, 0])),
    ...chunk('IDAT', deflateSync(Buffer.alloc((3 * width + 1) * height))),
    ...chunk('IEND'),
  ]);
}

async function image(server) {
  const images = [{ data_base64: blackPng(8000, 5000).toString('base64') }];
  const { id: session_id } = await server.call('POST', '/sessions', { task: 'Large', images });
  const mcp = await overHttp(`${server.url}/mcp`);
  await Promise.all([1, 2, 3].map(() => mcp.callTool({ name: 'get_session', arguments: { session_id } })));
  await mcp.close();
  reportAmount('Peak memory, 3 `get_session` of 40 megapixels', residentMiB(server.process.pid, 'VmHWM'), 'MiB', 256);
}

export default async function () {
  for (const measure of [messages, frames, stream, image]) {
    const server = await new Server().start();
    await measure(server).finally(() => server.remove());
  }
}

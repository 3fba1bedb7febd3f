import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BINARY, ROOT } from './support/build.js';
import { expect, test } from './support/fixtures.js';

const KILLS = Number(process.env.KILLS ?? 12);
const ICON = await readFile(`${ROOT}extension/icons/16.png`);

/** Bytes that follow from a name, so that a run can be repeated and an image checked. */
const seeded = (name, outputLength) => createHash('shake256', { outputLength }).update(`5445 ${name}`).digest();
const picture = (name) => Buffer.concat([ICON, seeded(name, seeded(name, 1)[0] * 300)]);
const imagesOf = (words) => ['a', 'b'].map((name) => ({ name, data_base64: picture(words + name).toString('base64') }));

test('SIGKILL during writes loses nothing that was acknowledged, and stores nothing by halves', async ({ server }) => {
  test.setTimeout(30_000 + KILLS * 3000);
  const acknowledged = new Set();
  const ids = [];
  for (let kill = 0; kill < KILLS; kill++) {
    let writesLeft = 5 + (seeded(kill, 1)[0] % 12);
    const write = async (writer) => {
      let id;
      for (let count = 0; ; count++) {
        const words = `${kill}.${writer}.${count}`;
        const body = { task: words, message: words, images: imagesOf(words) };
        const stored = await server.call('POST', id ? `/sessions/${id}/messages` : '/sessions', body).catch((error) => {
          if (!server.process.killed) throw error;
        });
        if (!stored) return;
        id ??= stored.id;
        acknowledged.add(words);
        // The other writers are in the middle of theirs.
        if (--writesLeft === 0) setTimeout(() => server.process.kill('SIGKILL'), seeded(words, 1)[0] % 8);
      }
    };
    await Promise.all([0, 1, 2, 3].map(write).concat(server.ended));
    await server.start();
  }

  for (
    let page = await server.sessions();
    page.length;
    page = await server.call('GET', `/sessions?before=${ids.at(-1)}`)
  )
    ids.push(...page.map(({ id }) => id));
  const total = acknowledged.size;
  for (const id of ids) {
    const { messages, message_count } = await server.session(id);
    expect(messages.length).toBe(Math.max(message_count, 1));
    for (const { content, images } of messages) {
      acknowledged.delete(content);
      const stored = images.map(async ({ name, url }) =>
        picture(content + name).equals(Buffer.from(await (await fetch(server.url + url)).arrayBuffer())),
      );
      expect(await Promise.all(stored), content).toEqual([true, true]);
    }
  }
  expect([...acknowledged]).toEqual([]);
  expect(total).toBeGreaterThanOrEqual(KILLS * 5);
  expect(await server.run('doctor')).toMatch(/ok +database +passes/);
  console.log(`${KILLS} kills, ${total} acknowledged messages`);
});

test('a disk that takes no more is named in the panel, and the draft is sent once there is room', async ({
  chrome,
  server,
  site,
}) => {
  await server.call('POST', '/sessions', { task: 'Stored before' });
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', server.process.pid, `--fsize=${bytes}:`]);
  limitFiles(4096);
  const page = await chrome.open(`${site.url}/checkout`);
  const panel = await chrome.openPanel(page);
  await page.keyboard.type('While it is full');
  await page.keyboard.press('Enter');
  await expect(panel.frame.getByRole('alert')).toContainText('Free some space');
  await expect(panel.message).toHaveValue('While it is full');
  expect(await server.sessions()).toMatchObject([{ title: 'Stored before' }]);

  limitFiles('unlimited');
  await panel.send('');
  expect(await server.sessions()).toMatchObject([{ title: 'While it is full' }, { title: 'Stored before' }]);
  expect(await server.run('doctor')).toMatch(/ok +database +passes/);
});

test('a read-only data folder is named, and left as it is', async ({ server }) => {
  await server.call('POST', '/sessions', { task: 'Stored before' });
  await server.stop();
  // No folder is read-only to root, so root runs a copy of the program as a user who owns nothing.
  const asUser = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const program = join(server.data, 'lookhere');
  copyFileSync(BINARY, program);
  const before = server.everyFile();
  for (const name of ['', ...readdirSync(server.data)]) chmodSync(join(server.data, name), 0o555);
  const { status, stderr } = spawnSync(program, ['--port', '0', '--data', server.data], {
    ...asUser,
    cwd: dirname(program),
    timeout: 20_000,
  });
  for (const name of ['', ...readdirSync(server.data)]) chmodSync(join(server.data, name), 0o700);
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('read-only')]);
  expect(server.everyFile() === before).toBe(true);
  expect(await server.run('session', 'list')).toContain('Stored before');
});

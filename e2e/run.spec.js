import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINARY } from './support/build.js';
import { expect, test } from './support/fixtures.js';

const DEV_SERVER = `const server = require('node:http').createServer((request, response) => {
  try {
    if (request.method === 'POST') request.order.save();
  } catch (error) {
    console.error(error);
    response.statusCode = 500;
  }
  console.log('served', request.url);
  response.setHeader('Content-Type', 'text/html');
  response.end('<button onclick="fetch(\\'/orders?coupon=TEA\\', {method: \\'POST\\'})">Order</button>');
});
server.listen(0, 'localhost', () => console.log('http://localhost:' + server.address().port));
`;

test('from lookhere run to a brief with the line of the server', async ({ chrome, server }, testInfo) => {
  const cwd = testInfo.outputPath('shop');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'server.cjs'), DEV_SERVER);
  const run = spawn(BINARY, ['run', '--data', server.data, '--', 'node', 'server.cjs'], { cwd });
  try {
    const page = await chrome.open(String(await once(run.stdout, 'data')).trim());
    await Promise.all([page.waitForResponse(/orders/), page.getByText('Order').click()]);
    const panel = await chrome.openPanel(page);
    await expect(panel.text('Server output will be attached')).toBeVisible();
    await panel.click('Review capture');
    await panel.frame.getByText('Server output', { exact: true }).click();
    await expect(panel.frame.locator('pre', { hasText: "reading 'save'" })).toBeVisible();
    await panel.click('Remove Server output');
    await panel.message.focus();
    await panel.send('Without the output');
    expect(server.everyFile()).not.toContain("reading 'save'");

    await panel.click('Review capture');
    await panel.click('Restore Server output');
    await panel.click('Review capture');
    await expect(panel.saved).toHaveCount(1);
    await panel.message.focus();
    await panel.recapture('I cannot order');
    const { id, messages } = await server.newestSession();
    expect(await server.text(`/sessions/${id}/brief`)).toContain('server.cjs:3 threw on the server');
    expect(messages.at(-1).bundle.server_logs.map(({ message }) => message)).toContain('served /orders');

    await panel.click('New session');
    await expect(panel.saved).toHaveCount(0);
    await panel.click('Review capture');
    await panel.click('Remove Network');
    await panel.message.focus();
    await panel.send('Without the requests');
    const [{ bundle }] = (await server.newestSession()).messages;
    expect(bundle.server_logs.map(({ message }) => message)).toContain('served [redacted]');
    expect(JSON.stringify(bundle)).not.toContain('/orders');
  } finally {
    if (run.kill()) await once(run, 'exit');
  }
});

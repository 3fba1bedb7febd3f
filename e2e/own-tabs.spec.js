import { barOf, pressGuarded } from './support/browser.js';
import { BINARY } from './support/build.js';
import { expect } from './support/fixtures.js';
import { overHttp, overStdio } from './support/mcp.js';
import { test } from './support/remote.js';

/** The tab strip, as "group: title", with a star on the tab in front. */
const strip = (chrome) =>
  chrome.worker.evaluate(async () => {
    const groups = await chrome.tabGroups.query({});
    const tabs = await chrome.tabs.query({ url: 'http://*/*', windowType: 'normal' });
    return tabs.map(({ groupId, title, active }) => {
      const group = groups.find(({ id }) => id === groupId);
      return `${group ? `${group.title}: ` : ''}${title}${active ? '*' : ''}`;
    });
  });
const titles = async (agent) => (await agent.json('list_tabs')).map(({ title }) => title);
const answer = (frame, name) => pressGuarded(frame.getByRole('button', { name, exact: true }));

test('two confined agents open tabs and popups in their own groups, behind the user’s tab', async ({
  chrome,
  mcp,
  server,
  site,
}) => {
  const links = `<a id="same" href="/popup" target="_blank">Same</a> <a id="other" href="${site.otherOrigin}/popup" target="_blank">Other</a>
    <button onclick="window.open('', '', 'width=500,height=400').location = '/popup'">Window</button>
    <input type="button" onclick="setTimeout(() => window.open('/popup'), 700)">
    <script>onbeforeunload = (event) => event.preventDefault()</script>`;
  site.serve('/own', `<title>own</title>${links}`);
  site.serve('/popup', '<title>popup</title>');
  // With no listener, Playwright would answer the page's question itself.
  chrome.context.on('dialog', () => {});
  const shared = [];
  for (const name of ['a', 'b']) {
    const { page, panel } = await chrome.share(site.serve(`/${name}`, `<title>${name}</title>`));
    await panel.message.focus();
    await panel.send('Look');
    shared.push({ page, id: (await server.newestSession()).id });
  }
  const [{ page, id }, second] = shared;
  const a = await overStdio(BINARY, ['mcp', '--data', server.data, '--session', id]);
  const b = await overHttp(`${server.url}/mcp?session=${second.id}`);
  const [own, others] = await Promise.all([a, b].map((agent) => agent.json('open_tab', { url: ' /own ' })));
  const { tab_id } = own;
  expect(own).toMatchObject({ navigated_to: `${site.url}/own` });
  expect(await a.text('evaluate', { script: 'document.title' })).toBe('"a"');
  expect(await a.refusal('snapshot', { tab_id: others.tab_id })).toContain('not shared');

  const [popup] = (await a.json('click', { tab_id, selector: '#same' })).joined_tabs;
  expect(await a.text('snapshot', { tab_id: popup.tab_id })).toContain('popup');
  expect((await strip(chrome)).sort()).toEqual(['Agent: own', 'a', 'b*', 'test-agent: own', 'test-agent: popup']);
  await a.call('close_tab', { tab_id: popup.tab_id });
  await b.call('click', { tab_id: others.tab_id, selector: 'input' });
  await expect.poll(() => strip(chrome)).toEqual(expect.arrayContaining(['b*', 'Agent: popup']));
  expect((await a.json('click', { tab_id, selector: 'button' })).joined_tabs).toMatchObject([{ url: popup.url }]);
  expect(await a.json('click', { tab_id, selector: '#other' })).toMatchObject({
    notes: [expect.stringContaining('not shared')],
  });
  await expect
    .poll(() => Promise.all([a, b, mcp].map(titles)))
    .toEqual([
      ['a', 'own', 'popup'],
      ['b', 'own', 'popup'],
      ['a', 'own', 'popup', 'b', 'own', 'popup'],
    ]);
  expect(await a.refusal('close_tab', { tab_id: (await a.json('list_tabs'))[0].tab_id })).toContain('the user’s');

  await page.bringToFront();
  await (await barOf(page)).getByRole('button', { name: 'Stop sharing' }).click();
  await expect
    .poll(async () => (await strip(chrome)).sort())
    .toEqual(['Agent: own', 'Agent: popup', 'a*', 'b', 'popup']);
  await expect.poll(() => titles(mcp)).toEqual(['b', 'own', 'popup']);
  chrome.context.removeAllListeners('dialog');
  await Promise.all([a.close(), b.close()]);
});

test('another origin waits for the user’s consent, after a redirect too', async ({ chrome, mcp, server, site }) => {
  const redirect = (path, Location) =>
    site.routes.set(path, (_, response) => response.writeHead(302, { Location }).end());
  site.serve('/private', '<title>private</title><script>alert("Hello")</script>');
  redirect('/away', `${site.otherOrigin}/private`);
  redirect('/viewer', server.url);
  site.serve('/scripted', `<script>location = '${server.url}'</script>`);
  site.routes.set('/dead', (request) => request.socket.destroy());
  const { page, panel } = await chrome.share(site.serve('/app', '<title>app</title><body style="height: 100vh">'));
  await panel.click('Dock right');
  for (const url of ['/viewer', '/scripted']) expect(await mcp.refusal('open_tab', { url })).toContain('own pages');
  expect(await mcp.refusal('open_tab', { url: '/dead' })).toContain('did not load');
  for (const html of ['<meta http-equiv="refresh" content="0">', '<script>location.reload()</script>']) {
    expect(await mcp.refusal('open_tab', { url: site.serve('/endless', html) })).toContain('keeps reloading');
  }
  expect(await strip(chrome)).toEqual(['app*']);

  chrome.context.on('dialog', () => {});
  const opening = mcp.json('open_tab', { url: '/away' });
  const bar = await barOf(page);
  await expect(bar.getByRole('group')).toContainText(`Agent asks to open${site.otherOrigin}The tab has your login`);
  const allow = bar.getByRole('button', { name: 'Allow' });
  await expect(allow).toBeEnabled();
  const boxOf = async (frame) => (await frame.frameElement()).boundingBox();
  const [barBox, panelBox] = await Promise.all([bar, panel.frame].map(boxOf));
  expect(panelBox.y).toBeGreaterThan(barBox.y + barBox.height);
  await allow.dispatchEvent('click');
  const { x, y } = await allow.boundingBox();
  await mcp.call('click', { x: x + 10, y: y + 10 });
  expect(site.requests).not.toContain('/private');
  await answer(bar, 'Allow');
  const { tab_id, dialog } = await opening;
  expect(dialog).toMatchObject({ message: 'Hello' });
  expect(await mcp.json('list_tabs')).toMatchObject([{}, { tab_id, origin: site.otherOrigin }]);
  await mcp.call('close_tab', { tab_id });
  expect(await strip(chrome)).toEqual(['app*']);

  const opened = chrome.context.waitForEvent('page');
  await mcp.call('open_tab', { url: site.serve('/mine', '<title>mine</title>').replace(site.url, site.otherOrigin) });
  await chrome.stopWorker(page);
  await expect.poll(() => titles(mcp)).toEqual(['app', 'mine']);
  const own = await opened;
  await own.bringToFront();
  await (await barOf(own)).getByRole('button', { name: 'Stop sharing' }).click({ noWaitAfter: true });
  await expect.poll(async () => [await titles(mcp), own.isClosed()]).toEqual([[], true]);
  chrome.context.removeAllListeners('dialog');
});

test('a page that sends itself on after its load is checked too, until someone acts in it @thorough', async ({
  chrome,
  mcp,
  site,
}) => {
  const away = site.serve('/private', '<title>private</title>').replace(site.url, site.otherOrigin);
  site.serve('/meta', `<meta http-equiv="refresh" content="0; url=${away}">`);
  site.serve('/late', `<a id="away" href="${away}">Go</a> <a id="named" href="/private" target="named">Named</a>`);
  const { page } = await chrome.share(site.serve('/app', '<title>app</title>'));
  const bar = await barOf(page);
  const opened = chrome.context.waitForEvent('page');
  const { tab_id } = await mcp.json('open_tab', { url: '/late' });
  await (await opened).evaluate((url) => location.assign(url), away);
  await expect(bar.getByRole('group')).toContainText(site.otherOrigin);
  expect(await mcp.refusal('snapshot', { tab_id })).toContain('The address redirects');
  expect(site.requests).not.toContain('/private');

  const [landed] = await Promise.all([mcp.json('open_tab', { url: '/meta' }), answer(bar, 'Allow')]);
  await expect.poll(() => strip(chrome)).toContain('Agent: private');
  await mcp.call('close_tab', { tab_id: landed.tab_id });

  for (const _ of ['opens', 'is used again']) await mcp.call('click', { tab_id, selector: '#named' });
  await expect.poll(() => strip(chrome)).toContain('app*');
  expect(await mcp.json('click', { tab_id, selector: '#away' })).toHaveProperty('paused');
});

test('the icon’s menu opens a Workspace, which remote agents use only once it is shared with them', async ({
  addClient,
  chrome,
  mcp,
  site,
}) => {
  const url = site.serve('/task', '<title>task</title>');
  const { url: front, headers } = await addClient('cloud');
  const cloud = await overHttp(`${front}/mcp`, headers);
  const opened = chrome.context.waitForEvent('page');
  await chrome.worker.evaluate(() => chrome.contextMenus.onClicked.dispatch({ menuItemId: 'workspace' }));
  const page = await opened;
  await answer(page, 'Grant a workspace');
  await expect.poll(() => mcp.json('list_tabs')).toMatchObject([{ workspace: true }]);
  expect(await mcp.refusal('snapshot')).toContain('Call open_tab');
  expect(await cloud.refusal('open_tab', { url })).toContain('Share with remote agents');

  await Promise.all([mcp.call('open_tab', { url }), answer(page, 'Allow')]);
  expect(await mcp.text('evaluate', { script: 'document.title' })).toBe('"task"');
  await page.getByRole('button', { name: 'Share with remote agents' }).click();
  await expect.poll(() => cloud.json('list_tabs')).toMatchObject([{ workspace: true }]);
  await Promise.all([cloud.call('open_tab', { url }), answer(page, 'Allow')]);
  const [refusal] = await Promise.all([cloud.refusal('open_tab', { url: site.otherOrigin }), answer(page, 'Refuse')]);
  expect(refusal).toContain(`refused ${site.otherOrigin}`);
  expect(await strip(chrome)).toEqual(['Agent: task', 'cloud: task']);
  await page.reload();
  await expect(page.getByRole('list', { name: 'Tabs' }).getByRole('listitem')).toHaveText([/Agent/, /cloud/]);
  expect(await cloud.json('list_tabs')).toMatchObject([{ workspace: true }, { opened_by: 'cloud' }]);

  await page.goto(site.serve('/elsewhere', '<title>elsewhere</title>'));
  await expect.poll(() => strip(chrome)).toEqual(['elsewhere*']);
  expect(await mcp.json('list_tabs')).toEqual([]);
  await cloud.close();
});

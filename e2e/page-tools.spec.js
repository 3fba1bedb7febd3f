import { readFileSync } from 'node:fs';
import { Browser } from './support/browser.js';
import { ROOT } from './support/build.js';
import { expect, test } from './support/fixtures.js';

const POLYFILL = readFileSync(`${ROOT}node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js`, 'utf8');
const SCRIPT = { 'Content-Type': 'text/javascript' };
const STRICT = { 'Content-Security-Policy': "default-src 'self'; require-trusted-types-for 'script'" };

function declareTools() {
  self.calls = [];
  const tools = {
    add: (input) => calls.push(input) && { added: input.sku, api_key: 'sk-live-0123456789abcdef' },
    login() {
      const field = Object.assign(document.createElement('input'), { type: 'password', value: 'plum-orchard-41' });
      document.body.append(field);
      return `Signed in with ${field.value}`;
    },
    hang: () => new Promise(() => {}),
    fail() {
      calls.push('fail');
      throw new TypeError('no stock');
    },
    flood: () => 'words '.repeat(1_750_000),
    leave: () => new Promise(() => location.assign('/plain')),
  };
  const inputSchema = { type: 'object', properties: { password: { type: 'string' } } };
  for (const [name, execute] of Object.entries(tools))
    document.modelContext.registerTool({ name, description: `Does ${name}`, inputSchema, execute });
  const key = `ghp_${'a1B2'.repeat(9)}`;
  document.modelContext.registerTool({
    name: `use.${key}`,
    description: `Sends ${key}`,
    inputSchema: { type: 'object', properties: { as: { type: 'string', default: key } } },
    execute() {},
  });
}

async function checkDeclaredTools(chrome, mcp, site, markup) {
  site.serve('/tools.js', `(${declareTools})()`, SCRIPT);
  site.serve('/plain', '<p>Plain</p>');
  const { page } = await chrome.share(site.serve('/tools', `${markup}<script src="/tools.js"></script>`, STRICT));
  const listed = await mcp.json('page_tools');
  expect(listed.notes).toEqual([expect.stringContaining('page data')]);
  expect(JSON.stringify(listed)).not.toContain('a1B2a1B2');
  expect((await mcp.json('page_tools', { name: 'add' })).tools).toEqual([
    {
      name: 'add',
      description: 'Does add',
      input_schema: { type: 'object', properties: { password: { type: 'string' } } },
    },
  ]);

  const input = { sku: 'A"1', size: null, toString: [2] };
  const added = await mcp.json('call_page_tool', { name: 'add', input });
  expect(added).toMatchObject({ result: { added: 'A"1' }, notes: [expect.stringContaining('page data')] });
  expect(added.result.api_key).not.toContain('0123456789');
  expect((await mcp.json('call_page_tool', { name: 'login' })).result).toMatch(/^Signed in with (?!plum)/);
  expect(await mcp.refusal('call_page_tool', { name: 'fail' })).toMatch(/"fail" failed.*no stock/);
  expect(await mcp.refusal('call_page_tool', { name: 'hang', timeout_ms: 100 })).toContain('did not answer in 100 ms');
  expect(await mcp.refusal('call_page_tool', { name: 'other' })).toContain('no tool named "other"');
  expect(JSON.parse(await page.evaluate('JSON.stringify(calls)'))).toEqual([input, 'fail']);
  const flood = await mcp.json('call_page_tool', { name: 'flood' });
  expect(flood.result).toHaveLength(12_000);
  expect(flood.notes).toContainEqual(expect.stringContaining('was cut'));

  expect(await mcp.json('call_page_tool', { name: 'leave' })).toMatchObject({
    navigated_to: `${site.url}/plain`,
    notes: [expect.stringContaining('went away')],
  });
  expect(await mcp.json('page_tools')).toEqual({ tools: [], notes: [expect.stringContaining('declares no tools')] });
  return listed.tools.map(({ name }) => name.split('.')[0]).join(' ');
}

test('tools that a page declares through the polyfill', async ({ chrome, mcp, site }) => {
  site.serve('/polyfill.js', POLYFILL, SCRIPT);
  const names = await checkDeclaredTools(chrome, mcp, site, '<script src="/polyfill.js"></script>');
  expect(names).toBe('add fail flood hang leave login use');
});

test('tools that a page declares to Chromium, a form among them', async ({ server, mcp, site }) => {
  const chrome = await new Browser().start({ args: ['--enable-features=WebMCP'] });
  try {
    await chrome.load(server.extensionFolder);
    const form = '<form toolname="search" tooldescription="Finds"><input name="q"></form>';
    expect(await checkDeclaredTools(chrome, mcp, site, form)).toBe('add fail flood hang leave login search use');
  } finally {
    await chrome.stop();
  }
});

test('a site profile works once the user has approved it, and only on its origin', async ({
  chrome,
  mcp,
  server,
  site,
}) => {
  const { page } = await chrome.share(site.serve('/strict', '<title>Shop</title>', STRICT));
  const propose = (body) =>
    mcp.call('propose_profile', {
      notes: 'Titles are short.',
      scripts: [{ name: 'rename', parameters: ['title'], source: `async ({title}) => { ${body} };` }],
    });
  const title = '"\'`); throw 1; // </script>';
  const rename = { name: 'rename', input: { title } };
  await propose('return "first"');
  const [{ id }] = await server.call('GET', '/profiles');
  await mcp.attempt('evaluate', { script: `fetch('${server.url}/internal/profiles/${id}/approve', {method: 'POST'})` });
  expect(await mcp.refusal('navigate', { url: `${server.url}/settings/profiles` })).toContain('is shared');
  expect(await mcp.refusal('call_page_tool', rename)).toContain("waits for the user's approval");

  const viewer = await chrome.open(`${server.url}/settings/profiles`);
  const approve = viewer.getByRole('button', { name: 'Approve', exact: true });
  await viewer.getByText('Waits for approval').click();
  await expect(approve).toBeVisible();
  await propose('if (!title) throw new RangeError("no title"); document.title = title; return { title }');
  await expect(approve).toBeHidden();
  await viewer.getByText('Waits for approval').click();
  await expect(viewer.locator('pre')).toContainText('document.title = title');
  await approve.click();
  await expect(viewer.getByText('Approved', { exact: true })).toBeVisible();
  expect((await mcp.json('page_tools')).profile).toEqual({
    notes: 'Titles are short.',
    scripts: [{ name: 'rename', parameters: ['title'] }],
  });
  expect((await mcp.json('call_page_tool', rename)).result).toEqual({ title });
  await expect(page).toHaveTitle(title);
  expect(await mcp.refusal('call_page_tool', { name: 'rename', input: { title: '' } })).toContain('no title');

  await page.goto(`${site.otherOrigin}/strict`);
  expect(await mcp.refusal('call_page_tool', rename)).toContain(site.url);
  await expect(page).toHaveTitle('Shop');

  // With another extension's frame in the page, the debugger cannot attach.
  const other = await chrome.loadBeside(`${ROOT}e2e/other-extension`);
  await page.goto(site.serve('/managed', `<iframe src="chrome-extension://${other}/menu.html"></iframe>`));
  expect(await mcp.text('hover', { x: 2, y: 2 })).toContain('not trusted');
  expect((await mcp.json('call_page_tool', rename)).result).toEqual({ title });

  await viewer.bringToFront();
  const saving = viewer.waitForEvent('download');
  await viewer.getByRole('link', { name: 'Export all' }).click();
  const buffer = Buffer.from(readFileSync(await (await saving).path(), 'utf8').replace('{ title }', '2'));
  await viewer.getByLabel('A file of profiles').setInputFiles({ name: 'p.json', mimeType: 'application/json', buffer });
  await expect(viewer.getByText('Waits for approval')).toBeVisible();
  expect((await mcp.json('call_page_tool', rename)).result).toEqual({ title });
});

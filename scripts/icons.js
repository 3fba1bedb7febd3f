// Draws the extension's PNG icons from the viewer's SVG.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../e2e/support/chromium.js';

const browser = await chromium.launch({ executablePath: chromiumPath() });
const svg = readFileSync('web/static/icon.svg', 'utf8');
for (const size of [16, 32, 48, 128]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: `extension/icons/${size}.png`, omitBackground: true });
}
await browser.close();

// Prints how long Chromium takes from opening report.html to having drawn its list of tables.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({
  executablePath: process.env.DQ_TEST_CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND'],
});
const page = await browser.newPage();
const start = performance.now();
await page.goto(pathToFileURL('report.html').href);
await page.locator('main.screen .tables tbody a').first().waitFor();
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, tables: await page.locator('.tally strong').textContent() }));
await browser.close();

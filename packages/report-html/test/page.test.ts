import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Run } from '@dq/core';
import { awkwardRun, awkwardValues, countResults, dq, folderWith, runWith } from '@dq/fixtures';
import { inert } from '@dq/presentation';
import html from '@dq/report-html';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import readWorkbook from 'read-excel-file/node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { executablePath, launch } from './browser.js';
import { compared, historyRun, migrationRun, profileRun } from './runs.js';

const render = async (run: Run) => String(await html.render(run, html.options.parse({}), undefined));

test('a report of 5,000 tables is small enough to mail', async () => {
  expect((await render(runWith(countResults(5000)))).length).toBeLessThan(600_000);
});

describe.skipIf(!executablePath)('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  /** Every test also fails on a request, a console message or an exception. */
  async function openFile(path: string, options: BrowserContextOptions = {}): Promise<Page> {
    const page = await browser.newPage(options);
    const url = pathToFileURL(path).href;
    const faults: string[] = [];
    page.on(
      'request',
      (request) =>
        /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()),
    );
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.locator('main.screen').waitFor();
    return page;
  }

  const open = async (run: Run, options?: BrowserContextOptions) =>
    openFile(join(folderWith({ 'report.html': await render(run) }), 'report.html'), options);
  const grid = (page: Page, name: string) => page.getByRole('table', { name, exact: true });
  const column = (table: Locator, index: number) =>
    expect.poll(() => table.locator(`td:nth-child(${index + 1})`).allTextContents(), { timeout: 20_000 });
  const phone = { viewport: { width: 360, height: 700 } };

  async function exported(page: Page) {
    const waiting = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export XLSX' }).click();
    const download = await waiting;
    const sheets = await readWorkbook(readFileSync(await download.path()));
    return {
      name: download.suggestedFilename(),
      ...Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data])),
    };
  }

  async function print(page: Page) {
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    await page.emulateMedia({ media: 'print' });
  }

  /** The texts of the cells that reach past the right edge of the window. */
  const offScreen = (page: Page) =>
    page
      .locator('td')
      .evaluateAll((cells) =>
        cells
          .filter((cell) => cell.getBoundingClientRect().right > innerWidth)
          .map((cell) => cell.textContent),
      );

  test('dq run --report writes a page with the verdict, the failing rows and their query', async () => {
    const checks = [{ type: 'not_null', columns: ['v'] }];
    const folder = folderWith({
      't.csv': 'id,v\n1,\n2,x\n',
      'dq.yaml': { connections: { t: 't.csv' }, tables: [{ table: 't', checks }] },
    });
    expect((await dq(['run', '--report', 'r.html'], folder)).code).toBe(1);
    const page = await openFile(join(folder, 'r.html'));
    expect(await page.locator('h1').textContent()).toBe('Failed');
    expect(await grid(page, 'Failing rows').locator('td').nth(1).textContent()).toBe('NULL');
    await page.getByText('Details, and the SQL that ran').click();
    expect(await page.locator('details pre').first().textContent()).toMatch(/^SELECT/);
  });

  test('a migration opens with its sides, totals, scope and tables, worst first', async () => {
    const page = await open(migrationRun());
    await column(grid(page, 'Tables'), 1).toEqual(['lost', 'emptied', 'lines', 'fine']);
    const bars = await page.locator('.share i').evaluateAll((all) => all.map(({ style }) => style.width));
    expect(bars).toEqual(['100%', '100%', '4%', '1%']);
    expect(await page.locator('.side strong').allTextContents()).toEqual(['shop', 'store']);
    expect(await page.locator('.totals dd').allTextContents()).toEqual([
      '3,000',
      '1,990',
      '40',
      '1,010',
      '0',
    ]);
    expect(await page.locator('.scope > div').allTextContents()).toEqual([
      'Not checkedleft out (rebuilt): log…1 moreAll 2 tables: log, tmp',
      'Acceptedfine: 2 differences accepted: known',
    ]);
  });

  test('a table has a link of its own, and Back finds the list as it was left', async () => {
    const page = await open(migrationRun());
    await page.getByRole('button', { name: 'Sort by table' }).click();
    await page.getByRole('link', { name: 'lines' }).press('Enter');
    await page.getByRole('heading', { level: 1, name: 'lines' }).waitFor();
    expect(page.url()).toMatch(/#table=lines$/);
    await page.goBack();
    await column(grid(page, 'Tables'), 1).toEqual(['emptied', 'fine', 'lines', 'lost']);
    expect(await page.locator(':focus').textContent()).toBe('lines');
    await page.goForward();
    await page.reload();
    await page.getByRole('heading', { level: 1, name: 'lines' }).waitFor();
  });

  test('search finds a table by a sample row, whose key and sides stay together', async () => {
    const page = await open(migrationRun());
    await page.keyboard.type('/NEEDLE');
    await column(grid(page, 'Tables'), 1).toEqual(['lines']);
    await page.getByRole('link', { name: 'lines' }).click();
    const rows = grid(page, 'Differing rows');
    await column(rows, 0).toEqual(['only in source']);
    await page.getByRole('searchbox', { name: 'Search' }).fill('');
    await column(rows, 4).toEqual(['Cafe\\u0301', '—']);
    const headings = await rows.locator('th').allTextContents();
    expect(headings.slice(0, 5)).toEqual(['row', 'order_id', 'line', 'namesource', 'nametarget']);
    expect(await rows.locator('mark').allTextContents()).toEqual(['\\u00e9', 'e\\u0301']);
    expect(await page.locator('.finding').innerText()).toMatch(
      /2 of 50\s+Only a sample is here. Ask for the rest./,
    );
  });

  test('a wide table stays where it is when sorted, and never hides the focus', async () => {
    const page = await open(migrationRun());
    await page.getByRole('link', { name: 'lines' }).click();
    const box = page.locator('.finding .scroller');
    const last = page.getByRole('button', { name: 'Sort by a_rather_long_column_11' });
    await last.focus();
    const left = await box.evaluate(({ scrollLeft }) => scrollLeft);
    await last.press('Enter');
    await page.locator('[aria-sort]').waitFor();
    expect(left).toBeGreaterThan(0);
    expect(await box.evaluate(({ scrollLeft }) => scrollLeft)).toBe(left);
    for (let i = 0; i < 13; i++) {
      await page.keyboard.press('Shift+Tab');
      const inView = await page.locator(':focus').evaluate((element) => {
        const { x, y } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + 2, y + 2));
      });
      expect(inView).toBe(true);
    }
  });

  test('pages, filters and exports 2,000 tables, and keeps the focus on a page number', async () => {
    const results = Array.from({ length: 2000 }, (_, i) => compared(`t${i}`, { changed: i % 10 ? 0 : 68 }));
    const page = await open(runWith(results));
    await column(grid(page, 'Tables'), 1).toHaveLength(50);
    for (const name of ['Page 2', 'Page 3', 'Page 40', 'Page 1']) {
      await page.getByRole('button', { name, exact: true }).press('Enter');
      await expect.poll(() => page.locator('[aria-current]:focus').getAttribute('aria-label')).toBe(name);
    }
    await page.getByLabel('Filter verdict').fill('!= pass ');
    await page.getByText('200 of 2,000 tables match.').waitFor();
    const book = await exported(page);
    expect(book.name).toBe('dq-2026-03-14-090000-run-1.xlsx');
    expect(book.Tables).toHaveLength(2001);
    expect(book.Tables[1].slice(0, 8)).toEqual(['fail', 't0', 1000, 1000, 68, 0, 0, 0.068]);
  });

  test('awkward values stay text on the page, in links and in the workbook', async () => {
    const page = await open(awkwardRun());
    const shown = awkwardValues.map(inert);
    await column(grid(page, 'Tables'), 1).toEqual(['orders', ...shown]);
    const values = (await exported(page)).Values.flat();
    expect(values).toEqual(expect.arrayContaining(['=1+1', '12345678901234567890', awkwardValues[0]]));
    await grid(page, 'Tables').getByRole('link', { name: awkwardValues[0] }).click();
    await page.locator('.table-page summary').click();
    expect(await page.locator('pre').textContent()).toBe(awkwardValues[0]);
    await page.getByRole('link', { name: 'All tables' }).click();
    await grid(page, 'Tables').getByRole('link', { name: 'orders' }).click();
    await column(grid(page, 'Values'), 0).toEqual(shown);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('history has a true time axis, units, its bound and its failures, for groups too', async () => {
    const page = await open(historyRun());
    const history = page.locator('.history').first();
    expect(await history.locator('figcaption').innerText()).toContain('now 6.8%, expected at most 5%');
    const places = await history
      .locator('.point')
      .evaluateAll((all) => all.map((point) => Number.parseFloat(point.getAttribute('x'))));
    expect((places[2] - places[1]) / (places[1] - places[0])).toBeCloseTo(16, 1);
    expect(await history.locator('.point.fail').count()).toBe(1);
    expect(await page.locator('.history strong').allTextContents()).toEqual(['History', 'country=FR']);
    expect(await page.locator('pre').allTextContents()).toEqual(['SELECT * FROM orders WHERE email IS NULL']);
  });

  test('a profile has a card for each column, bars to scale, and estimates in numeric order', async () => {
    const page = await open(profileRun());
    expect(await page.locator('h1').textContent()).toBe('Profile');
    const cards = page.locator('.column-card');
    expect(await cards.first().locator('dd').allTextContents()).toEqual(['≈1,000', '29']);
    const heights = await cards
      .locator('.bar')
      .evaluateAll((all) => all.map((bar) => bar.getAttribute('height')));
    expect(heights).toEqual(['99.97%', '0.03%']);
    expect(await cards.nth(1).locator('.top-values tr > *').allTextContents()).toEqual([
      'yes',
      '',
      '2,250',
      '75%',
    ]);
    await page.getByText('9 columns as a table').click();
    await page.getByRole('button', { name: 'Sort by distinct' }).click();
    await page.getByLabel('Filter distinct').fill('> 7');
    await column(grid(page, 'Columns'), 1).toEqual(['8', '≈1,000', '≈15,161']);
  });

  test.each([
    ['a migration', migrationRun, {}],
    [
      'a table, in the dark on a phone',
      () => runWith([migrationRun().results[1]]),
      { ...phone, colorScheme: 'dark' },
    ],
    ['history on a phone', historyRun, phone],
    ['a profile in the dark', profileRun, { colorScheme: 'dark' }],
  ])('%s is accessible, with no value off screen', async (_, run, options) => {
    const page = await open(run(), options);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    expect(await offScreen(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  });

  test('paper has a sign-off above the tables, and every band of a wide row has its key', async () => {
    const page = await open(migrationRun(), { viewport: { width: 703, height: 1030 } });
    await print(page);
    const signOff = await page.getByRole('region', { name: 'Sign-off' }).boundingBox();
    expect(signOff.y + signOff.height).toBeLessThan(600);
    const bands = await grid(page, 'Differing rows').evaluateAll((all) =>
      all.map((table) => [...table.querySelectorAll('th')].map((each) => each.textContent).join()),
    );
    expect(bands.length).toBeGreaterThan(1);
    expect(bands.filter((band) => !band.startsWith('row,order_id,line,'))).toEqual([]);
    expect(bands[0]).toContain('namesource,nametarget');
    expect(await offScreen(page)).toEqual([]);
  });

  test('paper has every page of a list', async () => {
    const page = await open(runWith(countResults(60)));
    await print(page);
    await column(grid(page, 'Tables'), 1).toHaveLength(60);
  });

  test('without scripts, a phone shows the tables and their evidence', async () => {
    const page = await open(migrationRun(), { ...phone, javaScriptEnabled: false });
    await page.getByRole('link', { name: 'lines' }).click();
    expect(await page.locator(':target').innerText()).toContain('needle');
    expect(await offScreen(page)).toEqual([]);
  });
});

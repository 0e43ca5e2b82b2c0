import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, followGuide, inPostgres, postgres } from '@dq/fixtures';
import { expect, it, onTestFinished } from 'vitest';
import { workbook } from '../../../../packages/connector-files/test/workbooks.js';

type Line = [sku: string, group: string, quantity: number, price: number | string];

const lines = Array.from(
  { length: 40 },
  (_, i): Line => [`P-${101 + i}`, i < 20 ? 'Tea' : 'Coffee', 10 + ((i * 7) % 30), 4.5 + (i % 8)],
);
const skus = lines.map(([sku]) => `('${sku}')`);
lines[6] = ['P-107', 'Tea', 22, 'tbc'];
lines[24] = ['P-124', 'Coffee', 28, 4.5];
lines[31] = ['P-932', 'Coffee', 17, 11.5];

function withSubtotal(name: string): (string | number | null)[][] {
  const own = lines.filter(([, group]) => group === name);
  return [...own, [`${name} total`, null, own.reduce((sum, [, , quantity]) => sum + quantity, 0)]];
}

it.skipIf(postgres.skip)('vets a workbook as the guide says', { timeout: 120_000 }, async () => {
  const Delivery = [
    ['Delivery note for March'],
    [],
    ['sku', 'category', 'quantity', 'price'],
    ...withSubtotal('Tea'),
    ...withSubtotal('Coffee'),
  ];
  const cwd = folderWith({ 'vendor.xlsx': await workbook({ Delivery }) });
  const database = await postgres.load([]);
  onTestFinished(database.drop);
  const url = String(database.connection);
  await inPostgres(
    url,
    'CREATE TABLE products (sku text PRIMARY KEY)',
    `INSERT INTO products VALUES ${skus}`,
  );

  await followGuide('docs/guides/vet-a-workbook.md', { cwd, env: { SHOP_URL: url } });
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('P-932');
});

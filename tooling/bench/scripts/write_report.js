// Writes report.html for a migration of many tables. Usage: write_report.js TABLES
// Ten real comparisons are repeated under new names, since the page is what is timed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { compare } from '@dq/library';
import html from '@dq/report-html';

const compared = 10;
const columns = Array.from({ length: 12 }, (_, i) => `column_${i}`);

for (const side of ['old', 'new']) {
  mkdirSync(side, { recursive: true });
  for (let table = 0; table < compared; table++) {
    const isDamaged = side === 'new' && table % 3 === 0;
    const cell = (row, column) => `${isDamaged && row % 7 === column ? 'Value' : 'value'} ${row}`;
    const rows = Array.from({ length: 100 }, (_, row) => [row, ...columns.map((_, i) => cell(row, i))]);
    writeFileSync(`${side}/t${table}.csv`, [['id', ...columns], ...rows].join('\n'));
  }
}

const run = await compare('old', 'new', { key: ['id'] });
const copies = Array.from({ length: Number(process.argv[2]) / compared }, (_, copy) => copy);
const results = copies.flatMap((copy) =>
  run.results.map((result) => {
    const table = `${result.table}_${copy}`;
    return { ...result, id: `${result.id}_${copy}`, table, target: { ...result.target, table } };
  }),
);
const summary = Object.fromEntries(
  Object.entries(run.summary).map(([status, count]) => [status, count * copies.length]),
);
writeFileSync('report.html', await html.render({ ...run, summary, results }, html.options.parse({})));

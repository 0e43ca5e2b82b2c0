import { execFile } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Benchmark } from '../benchmark.js';
import { dataFile } from '../data/files.js';
import { sales } from '../data/sales.js';
import { script } from '../paths.js';
import { dqDiff, onlyChanged } from '../tools/dq.js';
import { type Check, dqRun, writeSuite } from '../tools/suite.js';
import { install, programFolder, type Venv } from '../venv.js';

const writer: Venv = { name: 'xlsxwriter', requirements: ['xlsxwriter>=3.2,<4'] };

/** The sales table as CSV and as a workbook, which is written once. */
async function salesFiles(rows: number): Promise<{ csv: string; workbook: string }> {
  const csv = await dataFile(sales(rows), 'csv');
  const workbook = csv.replace(/csv$/, 'xlsx');
  if (existsSync(workbook)) return { csv, workbook };
  await install(writer);
  const partial = `${workbook}.${process.pid}.partial`;
  await promisify(execFile)(join(programFolder(writer), 'python'), [
    script('write_workbook.py'),
    csv,
    partial,
  ]);
  renameSync(partial, workbook);
  return { csv, workbook };
}

const size = { rows: 500_000, target: { megabytes: 500 } };

export const benchmarks: Benchmark[] = [
  {
    name: 'excel-checks',
    about: 'Five checks on a workbook of eight columns, two of them distinct texts',
    ...size,
    async prepare(workbench) {
      const { rows } = workbench;
      const checks: Check[] = [
        { type: 'row_count', min: rows, max: rows },
        { type: 'unique', columns: ['id'] },
        { type: 'not_null', columns: ['created_at'] },
        { type: 'between', columns: ['amount'], min: 0, max: 1000 },
        { type: 'length', columns: ['note'], max: 64 },
      ];
      const path = writeSuite(workbench, (await salesFiles(rows)).workbook, 'sales', checks);
      return { dq: dqRun({ path, checks, failures: {} }) };
    },
  },
  {
    name: 'excel-diff',
    about: 'That workbook against the CSV file that it was made of',
    ...size,
    async prepare({ rows }) {
      const { csv, workbook } = await salesFiles(rows);
      return { dq: dqDiff([workbook, csv, '--key', 'id'], onlyChanged(rows, 0)) };
    },
  },
];

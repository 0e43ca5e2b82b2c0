import assert from 'node:assert/strict';
import type { Contender } from '../benchmark.js';
import { script } from '../paths.js';
import type { Difference } from './dq.js';

const difflyVersion = '1.6.0';

export const diffly = (source: string, target: string, key: string[], expected: Difference): Contender => ({
  label: `diffly ${difflyVersion}`,
  venv: { name: 'diffly', requirements: [`diffly==${difflyVersion}`] },
  command: ['python', script('run_diffly.py'), source, target, ...key],
  verify: ({ stdout }) => assert.deepEqual(JSON.parse(stdout), key.length ? expected : { equal: false }),
});

/** qsv must be on the PATH. It prints a header, and a changed row once for each side. */
export const qsvDiff = (source: string, target: string, key: string[], expected: Difference): Contender => ({
  label: 'qsv diff',
  command: ['env', 'QSV_NO_UPDATE=1', 'qsv', 'diff', '--force', '--key', key.join(), source, target],
  verify: ({ stdout }) => assert.equal(stdout.trimEnd().split('\n').length, 1 + 2 * expected.changed),
});

/** Exports a table to a file in the working folder. */
export const psqlCopy = (url: string, table: string, rows: number): Contender => ({
  label: 'psql \\copy',
  command: ['psql', '--no-psqlrc', url, '--command', `\\copy ${table} TO 'copy.csv' CSV HEADER`],
  verify: ({ stdout }) => assert.equal(stdout.trim(), `COPY ${rows}`),
});

// Plants a fault on every 13th day of each series, and scores `stable` with its defaults. Usage: run_stable.js FOLDER
// FOLDER has CSV files of `date,value`. The first week, in which `stable` starts to judge, is not scored.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '@dq/library';

const faults = [0.85, 0.7, 1.2, 2, 0];
const faultEvery = 13;
const unscoredDays = 7;

const suite = {
  connections: { data: 'day.csv' },
  history: true,
  tables: [{ checks: [{ type: 'stable', measure: 'sum', columns: ['value'] }] }],
};

async function score(file, folder) {
  const counts = { faults: 0, caught: 0, others: 0, alarms: 0 };
  const days = readFileSync(file, 'utf8').trim().split(/\r?\n/).slice(1);
  for (const [i, line] of days.entries()) {
    const [taskTs, value] = line.split(',');
    const isFault = (i + 1) % faultEvery === 0;
    const factor = isFault ? faults[Math.floor(i / faultEvery) % faults.length] : 1;
    writeFileSync(join(folder, 'day.csv'), `value\n${factor ? `${value * factor}\n` : ''}`);
    const [{ status, message }] = (await run(suite, { folder, taskTs })).results;
    if (status === 'error') throw new Error(message);
    if (i < unscoredDays) continue;
    counts[isFault ? 'faults' : 'others']++;
    if (status === 'fail') counts[isFault ? 'caught' : 'alarms']++;
  }
  return counts;
}

const source = process.argv[2];
const scores = [];
for (const name of readdirSync(source).filter((each) => each.endsWith('.csv'))) {
  const folder = mkdtempSync(join(tmpdir(), 'dq-stable-'));
  const counts = await score(join(source, name), folder).finally(() => rmSync(folder, { recursive: true }));
  scores.push({ name, ...counts });
}
console.log(JSON.stringify(scores));

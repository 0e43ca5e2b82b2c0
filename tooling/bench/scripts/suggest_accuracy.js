// How many faults do suggested suites catch, and how many fail on good rows? See docs/suggested-checks.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { suggestSuite, suiteOf } from '@dq/check-discover';
import { run } from '@dq/library';
import { daily, download, growing, readRows, toCsv } from './real_tables.js';

const { values: flags } = parseArgs({
  options: {
    data: { type: 'string', default: join(process.env.DQ_BENCH_DIR || '.bench', 'real-tables') },
    set: { type: 'string', multiple: true, default: Object.keys(growing) },
    verbose: { type: 'boolean' },
  },
});
const targets = { caught: 0.85, falseAlarms: 0.05 };
const maxRows = 30_000;
const daysTried = 20;

const folder = mkdtempSync(join(tmpdir(), 'dq-suggest-'));
const tell = (line) => flags.verbose && console.error(line);
const runSuite = (suite) => run({ ...suite, samples: suite.samples ?? 5, history: false }, { folder });
const store = (rows) => writeFileSync(join(folder, 'rows.csv'), toCsv(rows));

async function suggestFrom(rows) {
  store(rows);
  const discovery = {
    connections: { source: { type: 'files', path: 'rows.csv' } },
    tables: [{ table: 'rows', checks: [{ type: 'suggest' }] }],
  };
  const steps = { propose: runSuite, tryOut: runSuite, expand: async (connection) => connection };
  const { connections, tables } = await suggestSuite(discovery, steps);
  // With no history, `stable` judges nothing.
  const suggestions = tables[0].suggestions.filter(({ check }) => check.type !== 'stable');
  return { ...suiteOf({ connections }, [{ ...tables[0], suggestions }]), samples: 0 };
}

async function failuresOn(rows, suite) {
  store(rows);
  return (await runSuite(suite)).results.filter(({ status }) => status === 'fail' || status === 'error');
}

async function raisesAlarm(label, rows, suite) {
  const failures = await failuresOn(rows, suite);
  for (const { name, message } of failures) tell(`false alarm: ${label}: ${name}: ${message}`);
  return failures.length > 0;
}

const isMissing = (cell) => cell === '' || cell === 'NA';
const valuesOf = (rows, name) => rows.map((row) => row[name]).filter((cell) => !isMissing(cell));
const isNumber = (cell) => Number.isFinite(Number(cell));

/** Which columns are damaged is decided here, and not by dq's own classes. */
const isMeasure = (values, name) =>
  values.every(isNumber) &&
  new Set(values).size > 10 &&
  !/(id|code|number|year|month|day|hour|minute|^flight)$/i.test(name);
const isCategory = (values) =>
  !values.every((cell) => isNumber(cell) || /^\d{4}[-/]|^\w{3} \d+ \d{4}$/.test(cell)) &&
  new Set(values).size <= values.length / 5;

const columnFaults = {
  'times ten': {
    applies: isMeasure,
    damage: (cell) => (isMissing(cell) ? cell : String(Number((cell * 10).toPrecision(12)))),
  },
  zero: { applies: isMeasure, damage: () => '0' },
  unknown: { applies: isCategory, damage: () => 'unknown' },
  NULL: { applies: () => true, damage: () => '' },
};

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The share of a table's columns in which each fault is caught. All are damaged at once, and judged one by one. */
async function catches(label, older, newer, suite) {
  const known = new Set((await failuresOn([...older, ...newer], suite)).map(({ id }) => id));
  const newFailures = async (rest) =>
    (await failuresOn([...older, ...rest], suite)).filter(
      ({ id, status }) => status === 'fail' && !known.has(id),
    );
  const shares = { 'loaded twice': Number((await newFailures([...newer, ...newer])).length > 0) };
  if (!shares['loaded twice']) tell(`missed: ${label}: loaded twice`);
  for (const [fault, { applies, damage }] of Object.entries(columnFaults)) {
    const changes = (name) => valuesOf(newer, name).some((cell) => damage(cell) !== cell);
    const names = Object.keys(older[0]).filter(
      (name) => changes(name) && applies(valuesOf(older, name), name),
    );
    if (names.length === 0) continue;
    const damaged = newer.map((row) => ({
      ...row,
      ...Object.fromEntries(names.map((name) => [name, damage(row[name])])),
    }));
    // A row with no value at all would be passed over as an empty line.
    const reading = { source: { ...suite.connections.source, empty_rows: 'keep' } };
    const failures = await failuresOn([...older, ...damaged], { ...suite, connections: reading });
    const isCaught = (name) =>
      failures.some(
        ({ id, status, columns }) => status === 'fail' && !known.has(id) && columns.join() === name,
      );
    const missed = names.filter((name) => !isCaught(name));
    if (missed.length > 0) tell(`missed: ${label}: ${fault}: ${missed.join(', ')}`);
    shares[fault] = 1 - missed.length / names.length;
  }
  return shares;
}

async function tryGrowing({ file, by }) {
  const rows = await readRows(resolve(flags.data, file), by ? Infinity : maxRows);
  if (by) rows.sort((a, b) => a[by].localeCompare(b[by]));
  const cut = Math.floor(rows.length * 0.95);
  const suite = await suggestFrom(rows.slice(0, cut));
  return {
    alarm: await raisesAlarm(file, rows, suite),
    shares: await catches(file, rows.slice(0, cut), rows.slice(cut), suite),
  };
}

/** Whether the suite of a day fails on the next, for days spread over the table. */
async function tryDaily({ file, dayOf }) {
  const days = new Map();
  for (const row of await readRows(resolve(flags.data, file))) {
    if (!days.get(dayOf(row))?.push(row)) days.set(dayOf(row), [row]);
  }
  const names = [...days.keys()].sort();
  const alarms = [];
  for (let i = 0; i < daysTried; i++) {
    const [day, next] = names.slice(Math.floor((i * (names.length - 1)) / daysTried));
    alarms.push(await raisesAlarm(`${file} ${next}`, days.get(next), await suggestFrom(days.get(day))));
  }
  return alarms;
}

const percent = (share) => `${(share * 100).toFixed(0)}%`;
const outOf = (alarms) => `${alarms.filter(Boolean).length} of ${alarms.length}`;

download(flags.data);
try {
  for (const set of flags.set) {
    const tables = [];
    for (const table of growing[set]) tables.push(await tryGrowing(table));
    const nextDay = [];
    for (const table of daily[set]) nextDay.push(...(await tryDaily(table)));
    const caught = mean(tables.flatMap(({ shares }) => Object.values(shares)));
    const undamaged = tables.map(({ alarm }) => alarm);
    console.log(`${set}, ${tables.length} tables: ${percent(caught)} of faults caught`);
    for (const fault of ['loaded twice', ...Object.keys(columnFaults)])
      console.log(`  ${fault}: ${percent(mean(tables.flatMap(({ shares }) => shares[fault] ?? [])))}`);
    console.log(
      `  suites that fail on undamaged rows: ${outOf(undamaged)}, on the next day's file: ${outOf(nextDay)}`,
    );
    const falseAlarms = Math.max(mean(undamaged.map(Number)), mean(nextDay.map(Number)));
    if (caught < targets.caught || falseAlarms > targets.falseAlarms) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}

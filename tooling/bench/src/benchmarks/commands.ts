import assert from 'node:assert/strict';
import { z } from 'zod';
import type { Benchmark, Contender, Contest, Workbench } from '../benchmark.js';
import { eventKinds, events } from '../data/events.js';
import { dataFile } from '../data/files.js';
import { orderRows } from '../data/orders.js';
import { type Table, withChanges } from '../data/table.js';
import { dqEntry, script } from '../paths.js';
import { dq, type Result } from '../tools/dq.js';

const changes = 100;

interface Setting {
  bench: Workbench;
  source: string;
  /** Loads a copy in which 100 rows have changed. */
  target(): Promise<string>;
}

/** A command beside the library's `run` of the same checks. Without `args`, the command is `dq run`. */
function withLibrary(
  { bench, source }: Setting,
  job: { args?: string[]; checks: object[]; target?: string },
  verify: (results: Result[]) => void,
): Contest {
  const suite = bench.writeJson('suite.json', {
    history: false,
    connections: { source, target: job.target },
    tables: [{ connection: 'source', table: 'events', checks: job.checks }],
  });
  const command = dq(job.args ?? ['run', suite], verify);
  return {
    dq: command,
    peer: { ...command, label: 'library', command: [process.execPath, script('run_library.js'), suite] },
  };
}

/** A command that has no library call of its own. */
function alone(args: string[], verify: (stdout: string) => void): Contest {
  const contender: Contender = {
    label: 'dq',
    command: [process.execPath, dqEntry, ...args],
    verify({ stdout, exitCode }) {
      assert.equal(exitCode, 0);
      verify(stdout);
    },
  };
  return { dq: contender };
}

const discovery = (
  setting: Setting,
  command: string,
  verify: (details: Result['details']) => void,
): Contest =>
  withLibrary(
    setting,
    { args: [command, setting.source, '--table', 'events'], checks: [{ type: command }] },
    ([result]) => verify(result?.details ?? {}),
  );

const checks = [
  { type: 'unique', columns: ['id'] },
  { type: 'not_null', columns: ['id', 'kind', 'seen', 'mobile', 'remark'] },
  { type: 'one_of', columns: ['kind'], values: eventKinds },
  { type: 'between', columns: ['depth'], min: 0, max: 299 },
  { type: 'gte', columns: ['seen'], value: '2026-01-01' },
  { type: 'matches', columns: ['url'], pattern: '^https://[^/]+/p/\\d+' },
  { type: 'length', columns: ['remark'], max: 40 },
  { type: 'mean', columns: ['amount'], min: 60_000, max: 80_000 },
];

const jobs: Record<string, (setting: Setting) => Contest | Promise<Contest>> = {
  run: (setting) =>
    withLibrary(setting, { checks }, (results) =>
      assert.deepEqual(
        results.filter(({ status }) => status !== 'pass').map(({ columns }) => columns),
        [['remark']],
      ),
    ),
  async diff(setting) {
    const target = await setting.target();
    const args = ['diff', setting.source, target, '--table', 'events', '--key', 'id'];
    const check = { type: 'rows_match', key: ['id'], target: { connection: 'target' } };
    return withLibrary(setting, { args, checks: [check], target }, ([result]) =>
      assert.deepEqual(
        [result?.details.changed, result?.details.equal],
        [changes, setting.bench.rows - changes],
      ),
    );
  },
  profile: (setting) =>
    discovery(setting, 'profile', ({ columns }) => {
      const profiled = z.array(z.object({ name: z.string(), nulls: z.coerce.number() })).parse(columns);
      // Where `extra` is JSON, its members are profiled too.
      const found = profiled.filter(({ name }) => !name.startsWith('extra.'));
      assert.deepEqual([found.length, found.at(-1)?.nulls], [10, setting.bench.rows]);
    }),
  nullcheck: (setting) => discovery(setting, 'nullcheck', ({ empty }) => assert.deepEqual(empty, ['unused'])),
  keyfinder: (setting) =>
    discovery(setting, 'keyfinder', ({ keys }) => assert.match(JSON.stringify(keys), /\["id"\].*\["seen"\]/)),
  suggest: ({ source }) =>
    alone(['suggest', source, '--table', 'events', '--out', '-'], (stdout) => assert.match(stdout, /unique/)),
  query: ({ bench, source }) =>
    alone(['query', source, 'SELECT id, kind, seen, amount FROM events', '--format', 'csv'], (stdout) =>
      assert.equal(stdout.split('\n').length, bench.rows + 2),
    ),
};

const stores: Record<string, (bench: Workbench, side: string, table: Table) => Promise<string>> = {
  postgres: (bench, side, table) => bench.postgres(side, [table]),
  parquet: (_, __, table) => dataFile(table, 'parquet'),
  csv: (_, __, table) => dataFile(table, 'csv'),
};

export const benchmarks: Benchmark[] = Object.entries(stores).flatMap(([store, load]) =>
  Object.entries(jobs).map(([command, job]) => ({
    name: `commands-${store}-${command}`,
    about: `dq ${command} on events in ${store}, and any library call that does the same`,
    rows: orderRows,
    target: {},
    async prepare(bench) {
      const table = events(bench.rows);
      const target = (): Promise<string> =>
        load(bench, 'target', withChanges(table, table.name, bench.rows, changes));
      return job({ bench, source: await load(bench, 'source', table), target });
    },
  })),
);

import connector from '@dq/connector-athena';
import { runOn } from '@dq/testkit';
import { athenaOptions, startAthena } from '@dq/trino';
import { describe, expect, it, onTestFinished } from 'vitest';

const engine = { name: 'athena', plugins: [connector] };
const gigabyte = 1e9;
const isScan = (statement) => /"t\d"/.test(statement) && !/information_schema|LIMIT 0/.test(statement);
const checks = ['a', 'b', 'c'].map((column) => ({ type: 'not_null', columns: [column] }));

/** Every table has five rows and the columns a, b and c. `report` says how a scan fares. */
async function runWith(report, tables, options = {}) {
  const server = await startAthena(async (statement) => {
    const named = statement.includes('information_schema')
      ? (statement.match(/(?<=')t\d/g) ?? [])
      : undefined;
    const rows = named?.flatMap((table) =>
      ['a', 'b', 'c'].map((column) => ['awsdatacatalog.sales', table, column, 'bigint', 'YES', '1']),
    ) ?? [(statement.match(/ AS dq_\d/g) ?? ['']).map(() => '5')];
    return { columns: (rows[0] ?? []).map((_, i) => ({ name: `c${i}`, type: 'varchar' })), rows };
  });
  onTestFinished(server.stop);
  const stops = () => server.calls.filter(({ action }) => action === 'StopQueryExecution').length;
  server.report = (statement) => (isScan(statement) ? report(stops()) : undefined);
  const test = { ...athenaOptions(server), database: 'sales', ...options };
  const run = await runOn([engine], { connections: { test }, tables });
  return { run, scans: server.calls.map(({ input }) => input.QueryString).filter(isScan) };
}

const ending = (State, StateChangeReason) => () => ({ Status: { State, StateChangeReason } });
const cutoff = ending('CANCELLED', 'Bytes scanned limit was exceeded');

describe('a refusal', () => {
  it.each([
    ['CANCELLED', 'Bytes scanned limit was exceeded'],
    ['FAILED', 'Query timeout'],
    ['FAILED', 'Query exhausted resources at this scale factor'],
    ['FAILED', 'Insufficient Lake Formation permission(s) on t1'],
    ['FAILED', 'PERMISSION_DENIED: Access Denied (Service: Amazon S3)'],
  ])('ends a shared scan when it is %s: %s', async (state, reason) => {
    const { run, scans } = await runWith(ending(state, reason), [{ table: 't1', checks }]);
    expect(scans).toHaveLength(1);
    expect(run.results.map(({ message }) => message.includes(reason))).toEqual([true, true, true]);
  });

  it('ends a grouped scan', async () => {
    const { run, scans } = await runWith(cutoff, [{ table: 't1', group_by: ['a'], checks }]);
    expect(scans.filter((scan) => scan.includes('GROUP BY'))).toHaveLength(1);
    expect(run.summary.error).toBe(3);
  });

  it('is not seen in the name of a column', async () => {
    const broken = ending('FAILED', 'TYPE_MISMATCH: Cannot cast billing to date');
    expect((await runWith(broken, [{ table: 't1', checks }])).scans.length).toBeGreaterThan(1);
  });
});

describe('max_bytes_scanned', () => {
  const tables = ['t1', 't2', 't3', 't4'].map((table) => ({ table, checks: checks.slice(0, 1) }));
  const scanning = (bytes) => () => ({ Statistics: { DataScannedInBytes: bytes } });

  it('is not needed to learn the bill', async () => {
    const { run } = await runWith(scanning(gigabyte), tables);
    expect(run.summary.pass).toBe(4);
    expect(run.scope.connections).toMatchObject([{ bytes_billed: 4 * gigabyte }]);
  });

  it('holds for tables that are checked at once', async () => {
    const { run, scans } = await runWith(scanning(gigabyte), tables, { max_bytes_scanned: '2GB' });
    expect(scans).toHaveLength(2);
    expect(run.summary).toMatchObject({ pass: 2, error: 2 });
  });

  it('stops a running query, and counts what it scanned until then', async () => {
    const report = (stops) => ({
      Status: { State: stops ? 'CANCELLED' : 'RUNNING' },
      Statistics: { DataScannedInBytes: (3 + stops) * gigabyte },
    });
    const { run, scans } = await runWith(report, tables, { max_bytes_scanned: '2GB' });
    expect(scans).toHaveLength(1);
    for (const { message } of run.results) expect(message).toMatch(/more than max_bytes_scanned \(2 GB\)/);
    expect(run.scope.connections).toMatchObject([{ bytes_billed: 4 * gigabyte }]);
  });

  it.each(['0', 'lots', '-1GB', '5 gigs'])('is not %s', (size) =>
    expect(() => connector.options.parse({ max_bytes_scanned: size })).toThrow(/such as 500MB/),
  );
});

import discovery from '@dq/check-discover';
import { runOn } from '@dq/testkit';
import { proxyTo, useBigquery } from '@dq/warehouses';
import { beforeAll, describe, expect, it, vi } from 'vitest';

vi.hoisted(() => vi.stubEnv('DQ_SILENCE_MS', '3000'));

const engine = useBigquery();
/** What the emulator bills for each statement that reads a table. */
const scanBytes = 10 * 2 ** 20;
const names = ['t1', 't2', 't3', 't4'];
const checks = ['id', 'a', 'b'].map((column) => ({ type: 'not_null', columns: [column] }));

const refusal = (status, reason, message = 'No') => ({
  status,
  body: { error: { code: status, message, errors: [{ reason, message }] } },
});
const tooDear = refusal(400, 'bytesBilledLimitExceeded');
const scanOf = ({ body }) => {
  const { configuration } = JSON.parse(body || '{}');
  return configuration && !configuration.dryRun && /`t\d`/.test(configuration.query.query) && configuration;
};

describe.skipIf(engine.skip)('bigquery', () => {
  let connection = { endpoint: '' };
  beforeAll(async () => {
    const rows = [1, 2, 3].map((id) => [id, 1, id % 2]);
    const columns = { id: 'int', a: 'int', b: 'int' };
    ({ connection } = await engine.load([...names, 'filtered_t'].map((name) => ({ name, columns, rows }))));
  });

  /** `fault` is given each request, and the SQL if it starts a scan. */
  async function runWith(tables, { fault = () => false, options = {}, dryRun = false } = {}) {
    const { endpoint, seen } = await proxyTo(connection.endpoint, (request) =>
      fault(request, scanOf(request)?.query?.query ?? ''),
    );
    const test = { ...connection, endpoint, ...options };
    const suite = {
      plugins: [discovery].flat(),
      connections: { test, other: test },
      tables: tables.map((table) => ({ connection: 'test', ...table })),
    };
    const run = await runOn([engine], suite, { dryRun });
    return { run, seen, scans: seen.map(scanOf).filter(Boolean) };
  }

  describe('a refusal', () => {
    it.each([
      [400, 'bytesBilledLimitExceeded'],
      [403, 'quotaExceeded'],
      [403, 'accessDenied'],
      [400, 'billingTierLimitExceeded'],
      [400, 'resourcesExceeded'],
      [400, 'timeout'],
      [499, 'stopped'],
    ])('ends a shared scan: %s %s', async (status, reason) => {
      const fault = ({ url }) => url.includes('/queries/') && refusal(status, reason);
      const { run, scans } = await runWith([{ table: 't1', checks }], { fault });
      expect(scans).toHaveLength(1);
      expect(run.summary.error).toBe(3);
    });

    it('is not seen in the name of a column', async () => {
      const broken = { type: 'expression', sql: 'billing > 0' };
      const { run } = await runWith([{ table: 't1', checks: [...checks, broken] }]);
      expect(run.summary).toMatchObject({ pass: 3, error: 1 });
    });

    const diff = (connection) => ({ type: 'rows_match', key: ['id'], target: { connection, table: 't2' } });
    it.each([
      ['a grouped scan', { group_by: ['b'], checks }, /GROUP BY/],
      ['a join', { checks: [diff('test')] }, /JOIN/],
      // A query's size is not known, so it is not streamed for being small.
      [
        'a checksum',
        {
          table: undefined,
          query: 'SELECT * FROM `t1`',
          checks: [{ ...diff('other'), target: { connection: 'other', query: 'SELECT * FROM `t2`' } }],
        },
        /(MD5|FARM_FINGERPRINT).*`t1`/s,
      ],
      ['a profile', { checks: [{ type: 'profile' }] }, /COUNT/i],
      ["a profile's sample", { checks: [{ type: 'profile', sample_rows: 2 }] }, /MOD\(|TABLESAMPLE/],
      ['a key search', { checks: [{ type: 'keyfinder' }] }, /./],
      ['a suggestion', { checks: [{ type: 'suggest' }] }, /COUNT/i],
    ])('ends %s', async (_, table, refused) => {
      const fault = (_request, sql) => refused.test(sql) && tooDear;
      const { run, scans } = await runWith([{ table: 't1', ...table }], { fault });
      for (const { message } of run.results) expect(message).toMatch(/Raise maximum_bytes_billed/);
      const ofSource = scans.map(({ query }) => query.query).filter((sql) => sql.includes('`t1`'));
      expect(ofSource.filter((sql) => refused.test(sql))).toHaveLength(1);
    });
  });

  describe('max_bytes_scanned', () => {
    const tables = names.map((table, i) => ({ table, checks, connection: i % 2 ? 'test' : 'other' }));
    const billOf = ({ scope }) => scope.connections.reduce((sum, each) => sum + (each.bytes_billed ?? 0), 0);

    it('is not needed to learn the bill, or to find the jobs on it', async () => {
      const { run, scans } = await runWith(tables);
      expect(billOf(run)).toBe(4 * scanBytes);
      expect(scans.map(({ labels }) => labels)).toEqual(names.map(() => ({ application: 'dq' })));
    });

    it('holds for all the tables and connections of a run together', async () => {
      const { run, scans } = await runWith(tables, { options: { max_bytes_scanned: '25MiB' } });
      const limits = scans.map(({ query }) => query.maximumBytesBilled / 2 ** 20);
      expect(limits).toEqual([25, 15, 5, 5]);
      expect(billOf(run)).toBe(2 * scanBytes);
      expect(run.summary).toMatchObject({ pass: 6, error: 6 });
      expect(run.results.find(({ status }) => status === 'error').message).toMatch(/max_bytes_scanned/);
    });

    it('gives way to a lower maximum_bytes_billed', async () => {
      const options = { max_bytes_scanned: '1GB', maximum_bytes_billed: 1000 };
      const { run } = await runWith(tables.slice(0, 1), { options });
      expect(run.results[0].message).toMatch(/Raise maximum_bytes_billed/);
    });

    it('starts nothing after a job whose bill is unknown', async () => {
      const fault = ({ url }) => url.includes('/jobs/dq_') && refusal(403, 'accessDenied');
      const { run, scans } = await runWith(tables, { fault, options: { max_bytes_scanned: '1GB' } });
      expect(scans).toHaveLength(1);
      expect(run.summary).toMatchObject({ pass: 3, error: 9 });
    });

    it('starts nothing after a job whose bill a row policy hides', async () => {
      const twice = ['id > 1', 'id > 2'].map((where) => ({ table: 'filtered_t', where, checks }));
      const { run } = await runWith(twice, { options: { max_bytes_scanned: '1GB', row_security: true } });
      expect(run.summary).toMatchObject({ pass: 3, error: 3 });
      expect(run.results.find(({ status }) => status === 'error').message).toMatch(/hides its cost/);
    });

    it('is estimated by a dry run, once for a shared scan', async () => {
      const { run, scans } = await runWith([{ table: 't1', checks }], { dryRun: true });
      expect(scans).toEqual([]);
      expect(run.results[0].statements).toMatchObject([{ bytes_estimated: scanBytes }]);
      expect(run.scope.connections).toMatchObject([{ bytes_estimated: scanBytes }]);
    });
  });

  describe('a row policy', () => {
    const isListing = ({ url }) => url.includes('/rowAccessPolicies');

    it('is found in the list of an account that may read that', async () => {
      const fault = (request) => isListing(request) && { status: 200, body: { rowAccessPolicies: [{}] } };
      const { run } = await runWith([{ table: 't1', checks }], { fault });
      expect(run.results[0].message).toMatch(/has a row policy/);
    });

    it('is said to be unchecked where the list and the dry run are both refused', async () => {
      const isDryRun = ({ body }) => JSON.parse(body || '{}').configuration?.dryRun && body.includes('`t1`');
      const fault = (request) => (isListing(request) || isDryRun(request)) && refusal(403, 'accessDenied');
      const { run } = await runWith([{ table: 't1', checks }], { fault });
      expect(run.summary.pass).toBe(3);
      expect(run.scope.notes).toContainEqual(expect.objectContaining({ text: 'row policies not checked' }));
    });
  });

  describe('a job that dies', () => {
    /** The first `deaths` jobs fail with this reason. */
    function dying(status, reason, deaths) {
      let jobs = 0;
      return ({ url }, sql) => {
        if (sql) jobs++;
        if (jobs > deaths) return false;
        if (url.includes('/queries/')) return refusal(status, reason);
        const body = { status: { state: 'DONE', errorResult: { reason, message: 'No' } } };
        return url.includes('/jobs/dq_') && { status: 200, body };
      };
    }

    it.each([
      [400, 'jobBackendError'],
      [400, 'jobInternalError'],
      [400, 'jobRateLimitExceeded'],
      [500, 'internalError'],
      [403, 'rateLimitExceeded'],
    ])('is replaced, and not polled again: %s %s', async (status, reason) => {
      const { run, scans, seen } = await runWith([{ table: 't1', checks }], {
        fault: dying(status, reason, 1),
      });
      expect(run.summary.pass).toBe(3);
      expect(scans).toHaveLength(2);
      const polls = seen.map(({ url }) => url).filter((url) => url.includes('/queries/'));
      expect(polls.filter((url) => url === polls[0])).toHaveLength(1);
    });

    it('is given up after three, and not split', async () => {
      const { run, scans } = await runWith([{ table: 't1', checks }], {
        fault: dying(500, 'internalError', 9),
      });
      expect(scans).toHaveLength(3);
      expect(run.results[0].message).toMatch(/could not finish the job/);
    });

    it('is not assumed when only a request failed', async () => {
      let polls = 0;
      const fault = ({ url }) => url.includes('/queries/') && polls++ === 0 && refusal(500, 'internalError');
      const { run, scans } = await runWith([{ table: 't1', checks }], { fault });
      expect(scans).toHaveLength(1);
      expect(run.summary.pass).toBe(3);
    });
  });
});

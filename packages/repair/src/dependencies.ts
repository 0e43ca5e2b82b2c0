import { inWorkspace } from '@dq/connector-duckdb';
import { sql } from '@dq/core';
import { decodeRows, present } from '@dq/core/support';

/** What the claims say of the changes, by their numbers. */
export interface Dependencies {
  /** The change `earlier[i]` must be made before `later[i]`. */
  earlier: number[];
  later: number[];
  /** Those that the target would refuse in any order, or that would cascade. */
  refused: [change: number, reason: string][];
}

const reasons: Record<string, string> = {
  takes: 'another row has or gets one of its unique values',
  refers: 'it refers to a row that the target will not have',
  frees: 'other rows still refer to it',
};

const totals = sql`CREATE OR REPLACE TABLE totals AS SELECT value,
    min(change) FILTER (role = 'takes') AS taker, min(change) FILTER (role = 'frees') AS freer,
    coalesce(sum(copies) FILTER (role = 'held'), 0) AS held, coalesce(sum(copies) FILTER (role = 'frees'), 0) AS freed,
    coalesce(sum(copies) FILTER (role = 'referred'), 0) AS referred, coalesce(sum(copies) FILTER (role = 'leaves'), 0) AS let_go
  FROM claims GROUP BY value`;

/** A row may refer to itself as it is inserted. */
const edges = sql`SELECT a.change, b.change FROM claims a JOIN claims b ON a.value = b.value
    AND b.role = CASE a.role WHEN 'frees' THEN 'takes' WHEN 'takes' THEN 'refers' WHEN 'leaves' THEN 'frees' END
  WHERE a.change <> b.change OR a.role = 'leaves'`;

/** `claims` are in the line format. With `keepsReferences`, a reference counts even after the script has ended it. */
export function findDependencies(
  claims: AsyncIterable<Buffer>,
  keepsReferences: boolean,
  signal: AbortSignal,
): Promise<Dependencies> {
  const refused = sql`SELECT change, role, referred <= let_go FROM claims JOIN totals USING (value) WHERE CASE role
    WHEN 'takes' THEN held > freed OR change <> taker
    WHEN 'refers' THEN taker IS NULL AND held <= freed
    WHEN 'frees' THEN referred > ${keepsReferences ? sql`0` : sql`let_go`} END ORDER BY ALL`;
  return inWorkspace(
    signal,
    async (workspace) => {
      const lines = await workspace.load(claims, ['role', 'value', 'copies', 'origin']);
      // Rows that were counted in two look-ups count once.
      await workspace.run(
        sql`CREATE OR REPLACE TABLE claims AS SELECT role, value, copies, change FROM (SELECT DISTINCT role, md5_number(value) AS value,
          CAST(copies AS BIGINT) AS copies, TRY_CAST(origin AS INTEGER) AS change, md5_number(origin) FROM ${lines})`,
        totals,
      );
      const found: Dependencies = { earlier: [], later: [], refused: [] };
      for await (const batch of decodeRows(workspace.export(edges))) {
        for (const [earlier, later] of batch) {
          found.earlier.push(Number(earlier));
          found.later.push(Number(later));
        }
      }
      const afterCommit =
        'the engine lets it go only once the rows that refer to it are mended, so run dq again';
      for await (const batch of decodeRows(workspace.export(refused))) {
        for (const [change, role, isLetGo] of batch) {
          const reason =
            role === 'frees' && isLetGo === 'true' ? afterCommit : present(reasons[String(role)]);
          found.refused.push([Number(change), reason]);
        }
      }
      return found;
    },
    { spillEarly: true },
  );
}

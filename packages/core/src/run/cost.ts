import type { Result, Run } from '../contracts/result.js';
import type { NamedOrigin } from '../contracts/scope.js';
import type { Ledger } from '../data/meter.js';
import { groupBy } from '../support/lists.js';
import type { Databases } from './databases.js';

/** Asks the engines that can tell what each statement of a dry run would read. A shared scan counts once. */
export async function addEstimates(results: Result[], databases: Databases, ledger: Ledger): Promise<void> {
  const statements = results.flatMap((result) => result.statements);
  const copies = groupBy(statements, ({ connection, sql }) => `${connection}\0${sql}`);
  await Promise.all(
    [...copies.values()].map(async (same) => {
      const [first] = same;
      const database = first && (await databases.get(first.connection));
      if (!first || !database?.estimateBytes) return;
      const bytes = await database.estimateBytes(first.sql).catch(() => undefined);
      for (const statement of same) statement.bytes_estimated = bytes ?? null;
      if (bytes !== undefined) ledger.add(database.origin, 'bytes_estimated', bytes);
    }),
  );
}

/** A shared scan's cost belongs to no one result, so only the run's scope has it. */
export const withCosts = (scope: Run['scope'], withCost: Ledger['withCost']): Run['scope'] => ({
  ...scope,
  connections: scope.connections.map(withCost),
});

/** Finds the costs in a finished run, for a part of it. */
export function costsOf({ scope }: Run): Ledger['withCost'] {
  const keyOf = ({ bytes_billed: _billed, bytes_estimated: _estimated, ...origin }: NamedOrigin): string =>
    JSON.stringify(origin);
  return (origin) => scope.connections.find((other) => keyOf(other) === keyOf(origin)) ?? origin;
}

import type { Run, SuiteInput } from '@dq/core';
import { suiteOf } from './document.js';
import { nullValuesOf } from './null-values.js';
import { type SuggestedTable, settle, toTry } from './trial.js';

type Connection = SuiteInput['connections'][string];

/** What a host does for `suggestSuite`. */
export interface SuggestSteps {
  propose(suite: SuiteInput): Promise<Run>;
  tryOut(suite: SuiteInput): Promise<Run>;
  /** A connection as an object, where it is written as a path or a URL. */
  expand(connection: Connection): Promise<Exclude<Connection, string>>;
}

interface Suggested {
  /** The results of the `suggest` checks, restated to say what held. */
  run: Run;
  tables: SuggestedTable[];
  connections: SuiteInput['connections'];
  /** The markers that `connections` now read as NULL. */
  nullValues: string[];
}

/** Proposes checks for a suite of `suggest` checks on one connection, runs them, and keeps those that hold. */
export async function suggestSuite(discovery: SuiteInput, steps: SuggestSteps): Promise<Suggested> {
  let { connections } = discovery;
  let proposed = await steps.propose(discovery);
  const [name, written] = Object.entries(connections)[0] ?? [];
  // The user's own choice of markers stands.
  const nullValues = JSON.stringify(written).includes('null_values') ? [] : nullValuesOf(proposed);
  if (name && written && nullValues.length > 0) {
    connections = { [name]: { ...(await steps.expand(written)), null_values: ['', ...nullValues] } };
    proposed = await steps.propose({ ...discovery, connections });
  }
  const where = [discovery.tables?.[0]?.where ?? []].flat();
  const filtered = (tables: SuggestedTable[]): SuggestedTable[] =>
    where.length > 0 ? tables.map((table) => ({ ...table, where })) : tables;
  const trial = { ...discovery, ...suiteOf({ connections }, filtered(toTry(proposed))), samples: 0 };
  const { run, tables } = settle(proposed, await steps.tryOut(trial));
  return { run, tables: filtered(tables), connections, nullValues };
}

import type { SuggestedTable } from '@dq/check-discover';
import { expandConnection, inspectTables } from '@dq/core/host';
import { contractOf } from '@dq/import-odcs';
import type { SourceTables } from './discovery.js';
import { printError } from './output.js';
import { parseBuilt } from './project.js';
import { suiteForFile } from './save.js';
import type { ConnectionInput } from './sources.js';

/** That of the one table, or else of the connection. */
export const contractName = ({
  name,
  tables: [only, second],
}: Pick<SourceTables, 'name' | 'tables'>): string =>
  (only && !second ? only : name).replace(/[^\p{L}\p{N}._-]+/gu, '_');

/** The suggestions as the text of a data contract, whose paths start at `file`. */
export async function renderContract(
  file: string,
  { name, connection }: { name: string; connection: ConnectionInput },
  tables: SuggestedTable[],
  signal: AbortSignal,
): Promise<string> {
  const suite = await parseBuilt({ connections: { [name]: connection } });
  const inspected = await inspectTables(
    suite,
    tables.map(({ table }) => table),
    signal,
  );
  const described = inspected.map((table, i) => ({ ...table, suggestions: [], ...tables[i] }));
  const expanded =
    typeof connection === 'string' ? await expandConnection(connection, suite.plugins, '.') : connection;
  const [server = expanded] = Object.values(
    (await suiteForFile(file, { connections: { [name]: expanded } })).connections,
  );
  const { text, lost } = await contractOf(
    contractName({ name, tables: tables.map(({ table }) => table) }),
    server,
    described,
  );
  for (const check of lost) printError(`The contract has no place for ${check}.`);
  return text;
}

import { dirname, isAbsolute, relative } from 'node:path';
import { readYaml } from '@dq/core/host';
import { startingAt } from '@dq/import-odcs';
import type { ExitCode } from '../command.js';
import { type ContractFlags, translateContract } from '../support/contracts.js';
import { saveImported } from '../support/imported.js';
import type { ConnectionInput } from '../support/sources.js';

interface Flags extends ContractFlags {
  file?: string;
  out?: string;
}

/** A suite is shared, so it keeps no path of this machine that the user did not type. */
function fromHere(connection: ConnectionInput): ConnectionInput {
  const shorten = (path: string): string => (isAbsolute(path) ? relative('.', path) || '.' : path);
  if (typeof connection === 'string') return shorten(connection);
  return typeof connection.path === 'string' ? { ...connection, path: shorten(connection.path) } : connection;
}

export async function importContract({ file = '', out = 'dq.yaml', ...flags }: Flags): Promise<ExitCode> {
  const suite = await translateContract(await readYaml(file), flags);
  const connections = Object.entries(suite.connections).map(([name, connection]) => {
    const absolute = startingAt(dirname(file), connection);
    return [
      name,
      absolute === connection && isAbsolute(flags.connection ?? '/') ? connection : fromHere(absolute),
    ];
  });
  return saveImported({ ...suite, connections: Object.fromEntries(connections) }, out, file);
}

import { dirname, isAbsolute } from 'node:path';
import { readYaml } from '@dq/core/host';
import { startingAt } from '@dq/import-odcs';
import type { ExitCode } from '../command.js';
import { type ContractFlags, translateContract } from '../support/contracts.js';
import { fromHere, saveImported } from '../support/imported.js';

interface Flags extends ContractFlags {
  file?: string;
  out?: string;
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

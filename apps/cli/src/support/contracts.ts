import type { readYaml } from '@dq/core/host';
import { startingAt, suiteOfContract } from '@dq/import-odcs';
import { resolveSource } from './sources.js';

export interface ContractFlags {
  server?: string;
  connection?: string;
}

export async function translateContract(
  { value, locate }: Awaited<ReturnType<typeof readYaml>>,
  { server, connection }: ContractFlags,
): Promise<ReturnType<typeof suiteOfContract>> {
  const own = connection === undefined ? undefined : startingAt('.', await resolveSource(connection));
  return suiteOfContract(value, { server, connection: own, locate });
}

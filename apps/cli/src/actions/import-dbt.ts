import { suiteOfProject } from '@dq/import-dbt';
import type { ExitCode } from '../command.js';
import { fromHere, saveImported } from '../support/imported.js';
import { printError } from '../support/output.js';
import { resolveSource } from '../support/sources.js';

interface Flags {
  project?: string;
  out?: string;
  target?: string;
  profilesDir?: string;
  connection?: string;
}

export async function importProject({ project = '.', out = 'dq.yaml', ...flags }: Flags): Promise<ExitCode> {
  const connection = flags.connection === undefined ? undefined : await resolveSource(flags.connection);
  const { suite, manifestFile, leftOut } = await suiteOfProject(project, { ...flags, connection });
  if (leftOut.length > 0)
    printError(
      `The connection lacks the profile's ${leftOut.join(' and ')}. A test that needs that ends in an error.`,
    );
  const connections = Object.entries(suite.connections).map(([name, own]) => [
    name,
    connection ?? fromHere(own),
  ]);
  return saveImported({ ...suite, connections: Object.fromEntries(connections) }, out, manifestFile);
}

import { plural } from '@dq/core/support';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import { type DiscoveryFlags, findTables } from '../support/discovery.js';
import { refuseExisting, writeNewSuite } from '../support/new-suite.js';
import { runCommand, shellWord } from '../support/next-step.js';
import { print } from '../support/output.js';

const mostTables = 20;

const heading = [
  'A starter suite. Add checks under each table, such as',
  '  - { type: not_null, columns: [id] }',
  'dq plugins lists every type, and dq suggest writes checks that fit the data.',
];

export async function init(flags: DiscoveryFlags & { out?: string }, signal: AbortSignal): Promise<ExitCode> {
  const { out = 'dq.yaml', schema } = flags;
  refuseExisting(out);
  const found = await findTables(flags, signal);
  const suggestions = [{ check: { type: 'row_count', min: 1 }, reason: 'The table is not empty.' }];
  const tables = found.tables.slice(0, mostTables).map((table) => ({ table, suggestions }));
  const variables = await writeNewSuite(out, found, tables, heading);

  // Only the connections in dq.yaml can be named on the command line, and a URL's secret is never printed.
  const typed = variables.length > 0 && found.name === 'source' ? 'SOURCE' : shellWord(flags.source ?? '');
  const source = `${out === 'dq.yaml' ? '' : ` ${typed}`}${schema ? ` --schema ${shellWord(schema)}` : ''}`;
  const steps = [
    ...variables.map((variable) => [`export ${variable}=…`, 'the secret, which the file does not hold']),
    [runCommand(out), 'run the suite'],
    [`dq profile${source}`, 'see what each column holds'],
    [`dq suggest${source} --out suggested.yaml`, 'get checks that fit the data'],
  ];
  const width = Math.max(...steps.map(([command = '']) => command.length));
  const first = tables.length < found.tables.length ? ` for the first ${mostTables}` : '';
  const lines = [
    `Connected, and found ${plural(found.tables.length, 'table')}. Wrote ${out}${first}.`,
    '',
    'Next:',
    ...steps.map(([command = '', purpose]) => `  ${command.padEnd(width)}  # ${purpose}`),
  ];
  await print(`${lines.map(inert).join('\n')}\n`);
  return 0;
}

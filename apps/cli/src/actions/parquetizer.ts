import { plural } from '@dq/core/support';
import { parquetize } from '@dq/parquet-tools';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import { print, printError } from '../support/output.js';

export async function parquetizer(
  { directory, dryRun }: { directory: string; dryRun?: boolean },
  signal: AbortSignal,
): Promise<ExitCode> {
  const verb = dryRun ? 'Would rename' : 'Renamed';
  const counts = { renamed: 0, skipped: 0, failed: 0 };
  for await (const { path, outcome, reason } of parquetize(directory, { dryRun })) {
    counts[outcome]++;
    const line = outcome === 'renamed' ? `${verb} ${path} → ${path}.parquet` : `Skipped ${path}: ${reason}`;
    if (outcome === 'failed') printError(`Cannot rename ${path}: ${reason}.`);
    else await print(`${inert(line)}\n`);
    signal.throwIfAborted();
  }
  const failed = counts.failed ? `; ${plural(counts.failed, 'file')} could not be renamed` : '';
  await print(`${verb} ${plural(counts.renamed, 'file')}${failed}.\n`);
  return counts.failed ? 2 : 0;
}

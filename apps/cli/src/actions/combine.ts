import { plural } from '@dq/core/support';
import { combine } from '@dq/parquet-tools';
import { inert } from '@dq/presentation';
import type { ExitCode } from '../command.js';
import { log, print } from '../support/output.js';

interface Flags {
  output: string;
  oneFile?: boolean;
  eachFolder?: boolean;
  force?: boolean;
  deleteOriginal?: boolean;
  dryRun?: boolean;
}

export async function combineFiles(flags: Flags, signal: AbortSignal): Promise<ExitCode> {
  const { output, force, deleteOriginal, dryRun } = flags;
  const scope = flags.oneFile ? 'tree' : flags.eachFolder ? 'each' : 'folder';
  for (const done of await combine({ folder: '.', output, scope, force, deleteOriginal, dryRun, signal })) {
    for (const note of done.notes) log(note);
    const [verb, deletion] = dryRun ? ['Would combine', 'delete'] : ['Combined', 'deleted'];
    const what = `${plural(done.inputs.length, 'file')} (${plural(done.rows, 'row')}) into ${done.output}`;
    const lines = [
      `${verb} ${what}${deleteOriginal ? `, and ${deletion} them` : ''}.`,
      ...(dryRun ? done.inputs.map((name) => `  ${name}`) : []),
    ];
    await print(`${lines.map(inert).join('\n')}\n`);
  }
  return 0;
}

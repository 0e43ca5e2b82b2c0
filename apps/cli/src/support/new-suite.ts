import { lstatSync } from 'node:fs';
import { renderSuite, type SuggestedTable } from '@dq/check-discover';
import { DqError } from '@dq/core';
import { saveFile } from '@dq/core/support';
import type { SourceTables } from './discovery.js';
import { suiteForFile } from './save.js';

export function refuseExisting(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false }))
    throw new DqError(`${path} already exists, and is never overwritten. Choose another name with --out.`);
}

/** Writes a commented suite, and returns the variables that stand in for its secrets. */
export async function writeNewSuite(
  path: string,
  { name, connection, redact }: Omit<SourceTables, 'tables'> & { redact?: string[] },
  tables: SuggestedTable[],
  heading: string[],
): Promise<string[]> {
  const head = await suiteForFile(path, { connections: { [name]: connection }, redact });
  const { text, variables } = await renderSuite(head, tables, heading);
  refuseExisting(path);
  await saveFile(path, text);
  return variables;
}

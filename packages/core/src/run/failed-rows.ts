import { extname, resolve } from 'node:path';
import type { RowStream } from '../contracts/connector.js';
import type { Suite, SuiteCheck } from '../suite/types.js';
import { DqError } from '../support/errors.js';
import { removeOutput } from '../support/files.js';
import { outputPath } from './outputs.js';

export interface FailedRowsOptions {
  folder: string;
  /** `csv` by default. */
  format?: 'csv' | 'jsonl' | 'parquet';
}

const suffix = '.failed';

/** A file's name holds 255 bytes, which two slugs and the name of a draft must share. */
const maxSlugBytes = 90;

function slug(text: string): string {
  const words = text.split(/[^\p{L}\p{N}_]+/u).filter(Boolean);
  return (
    Buffer.from(words.join('-'))
      .subarray(0, maxSlugBytes)
      .toString()
      .replace(/\uFFFD$/, '') || 'unnamed'
  );
}

/** A folder that is a connection takes earlier files of failing rows for tables. They are inputs only if it names one. */
function readsFailedRows({ connections, tables }: Suite): boolean {
  const sides = tables.flatMap((table) => [table, ...table.checks.flatMap((check) => check.target ?? [])]);
  const named = [
    ...[...connections.values()].flatMap(({ options }) => Object.values(options ?? {})),
    ...sides.flatMap(({ table, query }) => [table, query]),
  ];
  return named.some((text) => typeof text === 'string' && text.includes(suffix));
}

/** Gives each check a file of its own, and removes what an earlier run left under that name. */
export async function claimFailedRowsFiles(
  suites: Suite[],
  { folder, format = 'csv' }: FailedRowsOptions,
): Promise<Map<SuiteCheck, string>> {
  const files = new Map<SuiteCheck, string>();
  const taken = new Map<string, number>();
  for (const { table, query, connection, checks } of suites.flatMap((suite) => suite.tables)) {
    for (const check of checks.filter(({ samples }) => samples > 0)) {
      const own = check.named ? [check.name, ...check.columns].join(' ') : check.name;
      const stem = `${slug(table ?? (query ? 'query' : connection))}.${slug(own)}`;
      const count = (taken.get(stem.toLowerCase()) ?? 0) + 1;
      taken.set(stem.toLowerCase(), count);
      files.set(check, resolve(folder, `${stem}${count > 1 ? `.${count}` : ''}${suffix}.${format}`));
    }
  }
  if (files.size === 0)
    throw new DqError('samples: 0 keeps row values out of every output, so no failing rows can be written.');
  for (const suite of suites.filter(readsFailedRows))
    for (const path of files.values()) await outputPath(suite, path);
  for (const path of files.values()) await removeOutput(path);
  return files;
}

/** Core has no driver, so the file is written by the connector that would read it. */
export async function writeRows(
  { plugins }: Suite,
  rows: RowStream,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  const claimant = await plugins.find('connector', extname(path));
  const writer = claimant?.writeRows ? claimant : await plugins.get('connector', 'files');
  if (!writer.writeRows) throw new DqError(`The connector ${writer.type} cannot write ${path}.`);
  await writer.writeRows(rows, path, signal);
}

import { open } from 'node:fs/promises';
import { type Cell, DqError, type SplitPaths, type TableFiles } from '@dq/core';
import { decodeRows, replaceFile } from '@dq/core/support';
import pLimit from 'p-limit';
import type { DataFile } from '../store.js';

/** What a format's reader knows of where its rows are. */
export type RowSource = Omit<TableFiles, 'alias'>;

/** Each file's name, below the folder that they share. */
export function shortNames(files: DataFile[]): string[] {
  const paths = files.map(({ name }) => name.split('/'));
  const [first = []] = paths;
  const depth = first.findIndex((part, i) => paths.some((path) => path[i] !== part || i === path.length - 1));
  return paths.map((path) => path.slice(depth).join('/'));
}

/** Finds rows by reading as far as it must. `read` gives the lines on which they start, some at a time. */
export function createLocator(
  read: () => AsyncIterable<{ file: string; lines: number[] }>,
): RowSource['locate'] {
  /** Where a row is not on the line after the one before it. */
  let jumps: { place: number; file: string; line: number }[] = [];
  let known = 0;
  async function readUpTo(wanted: number): Promise<void> {
    if (wanted <= known) return;
    jumps = [];
    known = 0;
    for await (const { file, lines } of read()) {
      for (const line of lines) {
        const last = jumps.at(-1);
        known++;
        if (last?.file !== file || line - last.line !== known - last.place)
          jumps.push({ place: known, file, line });
      }
      if (known >= wanted) return;
    }
  }
  const oneAtATime = pLimit(1);
  return (places) =>
    oneAtATime(async () => {
      await readUpTo(places.reduce((a, b) => Math.max(a, b), 0));
      return places.map((place) => {
        const jump = place > known ? undefined : jumps.findLast((each) => each.place <= place);
        return jump && { file: jump.file, at: jump.line + place - jump.place };
      });
    });
}

/** Writes both files, or neither. */
export const replaceBoth = (paths: SplitPaths, write: (drafts: SplitPaths) => Promise<void>): Promise<void> =>
  replaceFile(paths.good, (good) => replaceFile(paths.bad, (bad) => write({ good, bad })));

/** How a text format spells the two files. */
export interface TextFormat<Row> {
  encoding: 'latin1' | 'utf8';
  heads: SplitPaths;
  between?: string;
  tail?: string;
  /** A row with its line break, and with its failed checks if it has any. */
  spell(row: Row, failed: Cell): string;
}

const miscounted = (): DqError =>
  new DqError('dq counts its rows differently when it copies them. The file may have changed meanwhile.');

/** Pairs each row with its verdict, and writes it to one of the files. */
export function writeTextSplit<Row>(
  rows: AsyncIterable<Row[]>,
  verdicts: AsyncIterable<Buffer>,
  format: TextFormat<Row>,
  paths: SplitPaths,
): Promise<void> {
  const { encoding, heads, between = '', tail = '' } = format;
  return replaceBoth(paths, async (drafts) => {
    const good = { file: await open(drafts.good, 'w'), text: heads.good, lead: '' };
    const bad = { file: await open(drafts.bad, 'w'), text: heads.bad, lead: '' };
    const flush = async (end = ''): Promise<void> => {
      for (const part of [good, bad]) {
        await part.file.appendFile(part.text + end, encoding);
        part.text = '';
      }
    };
    const batches = decodeRows(verdicts);
    let pending: Cell[][] = [];
    try {
      for await (const batch of rows) {
        while (pending.length < batch.length) {
          const next = await batches.next();
          if (next.done) throw miscounted();
          pending = pending.concat(next.value);
        }
        for (const [i, row] of batch.entries()) {
          const failed = pending[i]?.[1] ?? null;
          const part = failed === null ? good : bad;
          part.text += part.lead + format.spell(row, failed);
          part.lead = between;
        }
        pending = pending.slice(batch.length);
        await flush();
      }
      if (pending.length > 0 || !(await batches.next()).done) throw miscounted();
      await flush(tail);
    } finally {
      await Promise.all([batches.return(undefined), good.file.close(), bad.file.close()]);
    }
  });
}

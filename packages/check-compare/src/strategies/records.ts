import { Readable } from 'node:stream';
import type { RecordCell, RecordPass, StoredRecords } from '@dq/core/connector';
import { formatCount, returnChunk } from '@dq/core/support';
import { type Both, both, onBoth, otherSide, type Side, sides } from '@dq/equality';
import { eachCountedLine } from '../lines/cursor.js';
import { createEqualRowSample } from '../lines/equal-rows.js';
import { createLineFile, type LineFile } from '../lines/line-file.js';
import { createMatcher } from '../lines/matcher.js';
import { pairingOf } from '../lines/pairs.js';
import { type RowsPlan, selectCells } from '../rows/plan.js';
import type { Reading } from './contract.js';
import type { FileProof } from './files.js';

const newline = 10;
const batchBytes = 1 << 17;
const comparedLines = 1000;

/** What is matched: records as they are stored, or their cells in the line format. */
type Matching = 'records' | 'lines';

/** A side whose compared columns are all cells of its stored records. */
interface Stored {
  records: StoredRecords;
  cells: RecordCell[];
}

export function storedSide({ tables, columns, keySize }: RowsPlan, side: Side): Stored | undefined {
  const table = tables[side];
  const { records, from, where, conditions } = table;
  if (!records || records.from !== from || where.length + conditions.length > 0) return undefined;
  const cells = columns.flatMap(({ [side]: column, equality }, i) => {
    const asBoolean = equality.readAs[side] === 'boolean';
    // A key keeps its spelling, by which it is told from others and looked up again.
    const inUtc =
      i >= keySize &&
      equality.readAs[side] === 'timestamp' &&
      !equality.zones &&
      equality[otherSide(side)].zoned;
    const position = records.positionOf(
      asBoolean ? table.column(column.name).sql : (column.text ?? column.sql),
    );
    return position === undefined ? [] : { position, asBoolean, inUtc };
  });
  return cells.length === columns.length ? { records, cells } : undefined;
}

const keyOf = ({ keySize }: RowsPlan, { cells }: Stored): number[] | undefined => {
  const key = cells.slice(0, keySize);
  // `t` and `true` are one key.
  return keySize && !key.some((cell) => cell.asBoolean) ? key.map((cell) => cell.position) : undefined;
};

/** Whether identical records are equal rows, and no cell that may differ is left out. */
function areStoredAlike({ source, target }: Both<Stored>): boolean {
  const positions = source.cells.map(({ position }) => position);
  return (
    source.records.format === target.records.format &&
    new Set(positions).size === source.records.width &&
    target.cells.every(({ position }, i) => position === positions[i])
  );
}

/** The first lines of each file. */
const firstRecords = (stored: Both<Stored>, signal: AbortSignal): Promise<Both<string[]>> =>
  onBoth(async (side) => {
    for await (const chunk of stored[side].records.read({ unchecked: true }, signal).lines)
      return chunk.toString('latin1').split('\n', comparedLines);
    return [];
  });

/** Whether equal rows are likely to be identical records. Quotes and line endings may spell one row in several ways. */
function seemSpeltAlike(lines: Both<string[]>): boolean {
  const { source, target } = lines;
  const known = new Set(target);
  const shared = source.filter((line) => line && known.has(line));
  if (shared.length * 2 > Math.min(source.length, target.length)) return true;
  const has = (side: Side, mark: string): boolean => lines[side].some((line) => line.includes(mark));
  return !has('source', '"') && !has('target', '"') && has('source', '\r') === has('target', '\r');
}

/** How to match two files. Either way gives the same answer. */
export async function chooseMatching(stored: Both<Stored>, signal: AbortSignal): Promise<Matching> {
  return areStoredAlike(stored) && seemSpeltAlike(await firstRecords(stored, signal)) ? 'records' : 'lines';
}

/** Takes stored records, and gives them to `add` in the line format, a batch at a time. */
function converting(
  { records, cells }: Stored,
  add: LineFile['add'],
): { add: LineFile['add']; flush(): void } {
  let batch = Buffer.allocUnsafe(batchBytes);
  let used = 0;
  let counts: number[] = [];
  function flush(): void {
    const lines = records.toLines(batch.subarray(0, used), cells);
    let start = 0;
    for (const copies of counts) {
      const end = lines.indexOf(newline, start);
      add(copies, lines, start, end);
      start = end + 1;
    }
    returnChunk(lines);
    used = 0;
    counts = [];
  }
  return {
    flush,
    add(copies, bytes, start, end) {
      if (used + end - start >= batch.length) flush();
      if (end - start >= batch.length) batch = Buffer.allocUnsafe(end - start + 1);
      used += bytes.copy(batch, used, start, end);
      batch[used++] = newline;
      counts.push(copies);
    },
  };
}

type Matched = Pick<FileProof, 'counts' | 'rest' | 'pairs'>;

const showRows =
  ({ context }: Reading) =>
  (lines: number): void =>
    context.progress(`${formatCount(lines)} rows`);

/** Cancels identical records as they are stored. Only the rest, and a sample, are cut into cells. */
async function matchStored(
  reading: Reading,
  stored: Both<Stored>,
  records: Both<AsyncIterable<Buffer>>,
): Promise<Matched> {
  const { scratch, signal, equalRows } = reading;
  const equalRecords = createEqualRowSample();
  const matcher = createMatcher(scratch, equalRecords);
  const counts = await matcher.match(records, showRows(reading));
  const rest = both(() => createLineFile(scratch));
  const converters = both((side) => converting(stored[side], rest[side].add));
  await matcher.finish(
    both((side) => ({ ...rest[side], add: converters[side].add })),
    signal,
  );
  for (const side of sides) converters[side].flush();
  const sample = converting(stored.source, (_, bytes, start, end) => equalRows.offerLine(bytes, start, end));
  await eachCountedLine(Readable.from([equalRecords.lines()]), sample.add);
  sample.flush();
  return { counts, rest };
}

async function matchLines(reading: Reading, lines: Both<AsyncIterable<Buffer>>): Promise<Matched> {
  const pairing = pairingOf(reading.plan.keySize, reading.scratch);
  const matcher = createMatcher(reading.scratch, reading.equalRows, { pairing });
  const counts = await matcher.match(lines, showRows(reading));
  const rest = both(() => createLineFile(reading.scratch));
  await matcher.finish(rest, reading.signal);
  return { counts, rest, pairs: pairing?.pairs };
}

/** A stream in which no engine reads the sides that have stored records. It may throw `IrregularRecords`. */
export async function streamRecords(
  reading: Reading,
  stored: Both<Stored | undefined>,
  matching: Matching,
): Promise<FileProof> {
  const { plan, readers, signal } = reading;
  const { source, target } = stored;
  const alike = source && target && matching === 'records' ? { source, target } : undefined;
  // One side without repeats is enough, so only the first is watched.
  const watched = sides.some((side) => plan.unique[side]) ? undefined : sides.find((side) => stored[side]);
  const passes = both((side): RecordPass => {
    const own = stored[side];
    if (!own)
      return { lines: readers[side].export(selectCells(plan, side), signal), provedUnique: () => false };
    const key = side === watched ? keyOf(plan, own) : undefined;
    return own.records.read(
      alike ? { key, unchecked: side === 'target' } : { key, cells: own.cells },
      signal,
    );
  });
  const lines = both((side) => passes[side].lines);
  const matched = await (alike ? matchStored(reading, alike, lines) : matchLines(reading, lines));

  async function provesUnique(side: Side): Promise<boolean> {
    if (side === watched) return passes[side].provedUnique();
    const own = stored[side];
    const key = own && keyOf(plan, own);
    if (!key) return false;
    const pass = own.records.read({ key }, signal);
    for await (const chunk of pass.lines) returnChunk(chunk);
    return pass.provedUnique();
  }
  return { strategy: 'stream', ...matched, provesUnique };
}

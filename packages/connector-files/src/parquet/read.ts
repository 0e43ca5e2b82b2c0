import { dialect, parquetRows } from '@dq/connector-duckdb';
import {
  chooseInt96Reading,
  convertValue,
  type Footer,
  fillTypes,
  labelOf,
  leavesOf,
  narrowDurations,
  nativeType,
  noType,
  readBlocks,
  readFooter,
  refuseAncientValues,
  type Shape,
} from '@dq/connector-duckdb/footers';
import { type Sql, sql } from '@dq/core';
import {
  commonOptions,
  mapFiles,
  type ReadContext,
  type Relation,
  requireDistinctNames,
  requireSameColumns,
} from '../relation.js';
import { parquetSource } from '../sources/parquet.js';
import type { DataFile } from '../store.js';

/** Each column's shape. The files must agree on it, except where one of them has only NULLs. */
function commonShapes(files: DataFile[], footers: Footer[]): Map<string, Shape> {
  const shapes = new Map<string, Shape>();
  for (const { fields } of footers)
    for (const [name, { shape }] of fields) shapes.set(name, fillTypes(shapes.get(name) ?? shape, shape));
  const labelsOf = ({ fields }: Footer): Map<string, string> =>
    new Map([...fields].map(([name, { shape }]) => [name, labelOf(fillTypes(shape, shapes.get(name)))]));
  requireSameColumns(files, footers.map(labelsOf));
  return shapes;
}

/** Fails in a statement that reads the column. It has a type, or DuckDB would take it for a constant NULL. */
function refuse(name: string, holds: string, typed: Sql): Sql {
  const message = `The column ${name} has ${holds}, which dq cannot read exactly. Exclude it.`;
  return sql`CASE WHEN random() >= 0 THEN error(${message}) ELSE ${typed} END`;
}

function readColumn(name: string, shape: Shape, footers: Footer[]): Relation['columns'][number] {
  const copies = footers.flatMap(({ fields }) => fields.get(name) ?? []);
  const type = dialect.columnType(nativeType(shape));
  if (copies.every(({ inMilliseconds }) => inMilliseconds)) type.precision = 3;
  const column = { name, type, nullable: copies.some(({ nullable }) => nullable) };
  const calendars = footers.map(({ calendar }) => calendar);
  const value = convertValue(sql.id(name), refuseAncientValues(name, shape, calendars));
  if (footers.some(({ undecodable }) => undecodable.includes(name))) {
    // Naming the column would have DuckDB decode it, and fail without saying which it is.
    const typed = sql`CASE WHEN false THEN ${value} END`;
    return { ...column, sql: refuse(name, 'fixed-length values in the BYTE_STREAM_SPLIT encoding', typed) };
  }
  const unreadable = leavesOf(shape).find((leaf) => leaf.unreadable)?.unreadable;
  return { ...column, sql: unreadable ? refuse(name, unreadable, value) : value };
}

const lacksType = ({ fields }: Footer): boolean =>
  [...fields.values()].some(({ shape }) => leavesOf(shape).some(({ native }) => native === noType));

/** `reading` is whatever else decides how DuckDB reads the bytes. */
function blockFinder(file: DataFile, reading: string): Relation['blocksOf'] {
  let found: ReturnType<typeof readBlocks> | undefined;
  return async (name) => {
    found ??= readBlocks(file);
    const blocks = (await found).get(name) ?? [];
    const path = await file.localPath();
    return blocks.map((block) => ({ ...block, path, format: reading + block.format }));
  };
}

/** Takes the schema and the row count from the footers. Only nanoseconds need a scan. */
export async function readParquet(files: DataFile[], context: ReadContext): Promise<Relation> {
  const footers = await mapFiles(files, async (file) => {
    const footer = await readFooter(file);
    requireDistinctNames(footer.names, file, 'Export it with distinct names.');
    return footer;
  });
  const stored = commonShapes(files, footers);
  const paths = await context.paths(files);
  // DuckDB would otherwise take every type from the first file.
  const options = [commonOptions(context), ...(footers.some(lacksType) ? [sql`union_by_name = true`] : [])];
  const fineRows = parquetRows(paths, [...options, sql`int96_as = 'timestamp_ns'`]);
  const int96 = footers.every(({ bySpark }) => bySpark)
    ? { inNanoseconds: false, shapes: stored }
    : await chooseInt96Reading(stored, fineRows, context.scan);
  const rows = int96.inNanoseconds ? fineRows : parquetRows(paths, options);
  const shapes = await narrowDurations(int96.shapes, rows, context.scan);
  const hidesPosition = [...shapes.keys()].some((name) => name.toLowerCase() === 'file_row_number');
  const onlyFile = files.length === 1 ? files[0] : undefined;
  return {
    position: onlyFile && !hidesPosition ? sql`file_row_number` : undefined,
    blocksOf: onlyFile && blockFinder(onlyFile, int96.inNanoseconds ? 'ns' : 'us'),
    columns: [...shapes].map(([name, shape]) => readColumn(name, shape, footers)),
    rows,
    source: (columns) =>
      parquetSource(
        files,
        footers.map((footer) => Number(footer.rows)),
        { columns, rows },
      ),
    exactRows: footers.reduce((sum, footer) => sum + footer.rows, 0n),
  };
}

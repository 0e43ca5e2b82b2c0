import { dialect, type Workspace } from '@dq/connector-duckdb';
import { type ColumnType, type Sql, sql } from '@dq/core';
import { maxDecimalDigits } from './typing/survey.js';

/** `sql` gives the column's canonical text. */
interface TextColumn {
  name: string;
  type: ColumnType;
  sql: Sql;
}

/** The type that Parquet is likely to hold a column in. `places` is the most digits that follow a point. */
function likelyType(
  { kind, bits, unsigned, precision, scale, zoned }: ColumnType,
  places: number,
): string | undefined {
  switch (kind) {
    case 'integer':
      if (!bits || bits > 64) return `DECIMAL(${maxDecimalDigits},0)`;
      return `${unsigned ? 'U' : ''}${bits > 32 ? 'BIGINT' : 'INTEGER'}`;
    case 'decimal': {
      const fits =
        precision && precision <= maxDecimalDigits && scale !== undefined && scale >= 0 && scale <= precision;
      return fits
        ? `DECIMAL(${precision},${scale})`
        : `DECIMAL(${maxDecimalDigits},${Math.min(places, maxDecimalDigits)})`;
    }
    case 'float':
      return bits === 32 ? 'FLOAT' : 'DOUBLE';
    case 'timestamp':
      if (zoned) return 'TIMESTAMP WITH TIME ZONE';
      return places > 6 ? 'TIMESTAMP_NS' : 'TIMESTAMP';
    default:
      return ['boolean', 'date', 'time', 'uuid', 'json'].includes(kind) ? kind.toUpperCase() : undefined;
  }
}

/** Gives each column its own type, if every value then reads as it did. Any other keeps its text. */
export async function exactColumns(
  workspace: Workspace,
  rows: Sql,
  columns: TextColumn[],
): Promise<{ name: string; sql: Sql; asText: boolean }[]> {
  const measure = async (aggregates: Sql[]): Promise<number[]> =>
    (await workspace.query(sql`SELECT ${sql.join(aggregates)} FROM ${rows}`)).flat().map(Number);
  const places = await measure(columns.map(({ sql: text }) => sql`max(strlen(split_part(${text}, '.', 2)))`));
  const casts = columns.map(({ type, sql: text }, i) => {
    if (type.kind === 'text') return { value: text, changes: sql`false` };
    if (type.kind === 'binary') return { value: sql`unhex(${text})`, changes: sql`false` };
    const native = likelyType(type, places[i] ?? 0);
    if (!native) return { value: text, changes: sql`true` };
    const value = sql`TRY_CAST(${text} AS ${sql.raw(native)})`;
    // Engines spell one float in different ways.
    const back =
      type.kind === 'float'
        ? sql`CASE WHEN ${value} IS NOT NULL THEN ${text} END`
        : dialect.text(value, dialect.columnType(native));
    return { value, changes: sql`${back} IS DISTINCT FROM ${text}` };
  });
  const changed = await measure(casts.map(({ changes }) => sql`count(*) FILTER (${changes})`));
  return columns.map(({ name, sql: text }, i) => {
    const value = changed[i] ? undefined : casts[i]?.value;
    return { name, sql: value ?? text, asText: !value };
  });
}

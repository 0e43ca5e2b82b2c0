import { basename } from 'node:path';
import { DqError, z } from '@dq/core';
import { messageOf } from '@dq/core/support';
import { type FileMetaData, parquetMetadataAsync, parquetSchema, type SchemaElement } from 'hyparquet';
import { readArrowFields, withArrowField } from './arrow.js';
import { blocksByColumn } from './blocks.js';
import { type LegacyCalendar, legacyCalendarOf } from './calendar.js';
import { geometryLeaf, shapeOf } from './schema.js';
import type { Shape } from './shape.js';

interface Stored {
  name: string;
  size(): Promise<number>;
  slice(start: number, end: number): Promise<Uint8Array>;
}

export interface Footer {
  /** As the file lists them, with any repeats. */
  names: string[];
  fields: Map<string, { shape: Shape; nullable: boolean; inMilliseconds: boolean }>;
  rows: bigint;
  /** Spark's timestamps have no digits past the microsecond. */
  bySpark: boolean;
  calendar: LegacyCalendar;
  /** The columns that are stored in a way that DuckDB cannot decode. */
  undecodable: string[];
}

const geoColumns = (text: string) =>
  z
    .object({
      columns: z.record(
        z.string(),
        z.object({ encoding: z.string(), edges: z.string().nullish(), crs: z.unknown().optional() }),
      ),
    })
    .parse(JSON.parse(text)).columns;

function readMetadata<T>(
  file: Stored,
  footer: FileMetaData,
  key: string,
  read: (text: string) => T,
): T | undefined {
  const text = footer.key_value_metadata?.find((entry) => entry.key === key)?.value;
  try {
    return text ? read(text) : undefined;
  } catch (cause) {
    throw new DqError(
      `${basename(file.name)} has damaged ${key} metadata, so its types are not known. Export it again.`,
      { cause },
    );
  }
}

const inMilliseconds = ({ logical_type: logical, converted_type }: SchemaElement): boolean =>
  logical && 'unit' in logical ? logical.unit === 'MILLIS' : (converted_type?.endsWith('MILLIS') ?? false);

function fieldsOf(file: Stored, footer: FileMetaData): Footer['fields'] {
  const nodes = parquetSchema(footer).children;
  const arrow = new Map(
    readMetadata(file, footer, 'ARROW:schema', readArrowFields)?.map((field) => [field.name, field]),
  );
  const geo = new Map(Object.entries(readMetadata(file, footer, 'geo', geoColumns) ?? {}));
  return new Map(
    nodes.map((node) => {
      const { element } = node;
      const geometry = geo.get(element.name);
      const shape =
        geometry?.encoding === 'WKB' && element.type === 'BYTE_ARRAY'
          ? geometryLeaf(geometry.edges === 'spherical', geometry.crs)
          : withArrowField(shapeOf(node), arrow.get(element.name));
      const nullable = element.repetition_type !== 'REQUIRED';
      return [element.name, { shape, nullable, inMilliseconds: inMilliseconds(element) }];
    }),
  );
}

function undecodableIn({ row_groups: groups }: FileMetaData): string[] {
  return groups.flatMap(({ columns }) =>
    columns.flatMap(({ meta_data: chunk }) =>
      chunk?.type === 'FIXED_LEN_BYTE_ARRAY' && chunk.encodings.includes('BYTE_STREAM_SPLIT')
        ? chunk.path_in_schema.slice(0, 1)
        : [],
    ),
  );
}

function parseFooter(file: Stored, byteLength: number): Promise<FileMetaData> {
  const slice = async (start: number, end = byteLength): Promise<ArrayBuffer> =>
    new Uint8Array(await file.slice(start, end)).buffer;
  return parquetMetadataAsync({ byteLength, slice }, { initialFetchSize: 1 << 16, geoparquet: false });
}

/** Only a diff needs these, so the footer is read again for them. */
export const readBlocks = async (file: Stored): Promise<ReturnType<typeof blocksByColumn>> =>
  blocksByColumn(await parseFooter(file, await file.size()));

export async function readFooter(file: Stored): Promise<Footer> {
  const byteLength = await file.size();
  try {
    const footer = await parseFooter(file, byteLength);
    return {
      names: parquetSchema(footer).children.map(({ element }) => element.name),
      fields: fieldsOf(file, footer),
      // Some writers leave the file's own count at 0. Readers go by the row groups.
      rows: footer.row_groups.reduce((sum, group) => sum + group.num_rows, 0n),
      bySpark: footer.key_value_metadata?.some(({ key }) => key.startsWith('org.apache.spark.')) ?? false,
      calendar: legacyCalendarOf(footer),
      undecodable: undecodableIn(footer),
    };
  } catch (error) {
    if (error instanceof DqError || (error instanceof Error && 'syscall' in error)) throw error;
    throw new DqError(
      `${basename(file.name)} is not a whole Parquet file (${messageOf(error)}). Export or copy it again.`,
    );
  }
}

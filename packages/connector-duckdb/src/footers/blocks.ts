import type { StoredBlock } from '@dq/core/connector';
import { toJson } from '@dq/core/support';
import { type ColumnChunk, type FileMetaData, parquetSchema, type SchemaTree } from 'hyparquet';

type Block = Omit<StoredBlock, 'path'>;

/** Before 1.2.9, this writer left a page's header out of a chunk's size. */
const understatesSizes = /^parquet-mr($| version (0|1\.[0-2])\.)/;

const elementsOf = ({ element, children }: SchemaTree): unknown[] => [element, ...children.map(elementsOf)];

/** The bytes that a column's chunks take in one row group, and what a reader needs beside them. */
function spanOf(chunks: ColumnChunk[]): { start: number; end: number; layout: unknown } | undefined {
  const own = chunks.flatMap(({ meta_data: chunk, file_path }) => {
    if (!chunk || file_path) return [];
    const data = Number(chunk.data_page_offset);
    // Some writers give a dictionary that they do not have the offset 0.
    const first = Math.min(data, Number(chunk.dictionary_page_offset || data));
    const size = Number(chunk.total_compressed_size);
    return { first, data, size, reading: [chunk.type, chunk.codec, chunk.num_values] };
  });
  if (own.length === 0 || own.length < chunks.length || own.some(({ size }) => !(size > 0))) return undefined;
  const start = Math.min(...own.map(({ first }) => first));
  return {
    start,
    end: Math.max(...own.map(({ first, size }) => first + size)),
    layout: own.map(({ first, data, size, reading }) => [first - start, data - start, size, reading]),
  };
}

const leafCount = ({ children }: SchemaTree): number =>
  children.reduce((sum, child) => sum + leafCount(child), 0) || 1;

/** Each column's part of each row group. A column is left out unless the footer places all of it. */
export function blocksByColumn(footer: FileMetaData): Map<string, Block[]> {
  const columns = new Map<string, Block[]>();
  if (understatesSizes.test(footer.created_by ?? '')) return columns;
  let nextLeaf = 0;
  for (const node of parquetSchema(footer).children) {
    const firstLeaf = nextLeaf;
    nextLeaf += leafCount(node);
    const schema = toJson([footer.created_by, elementsOf(node)]);
    let endRow = 0;
    const blocks = footer.row_groups.flatMap((group) => {
      const firstRow = endRow;
      endRow += Number(group.num_rows);
      const span = spanOf(group.columns.slice(firstLeaf, nextLeaf));
      if (!span) return [];
      return { firstRow, endRow, start: span.start, end: span.end, format: schema + toJson(span.layout) };
    });
    if (blocks.length === footer.row_groups.length) columns.set(node.element.name, blocks);
  }
  return columns;
}

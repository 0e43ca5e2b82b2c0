import { type Cell, Decimal, z } from '@dq/core';
import type { Field } from './types.js';

/** A value as the REST API sends it: text, a record, or a list. */
type Value = string | null | Row | { v?: Value }[];
export interface Row {
  f: { v?: Value }[];
}

/** Only the outline is checked, because a page has up to millions of cells. */
export const rows = z.array(z.custom<Row>((row) => typeof row === 'object' && row !== null && 'f' in row));

/** `Date` only spells the whole seconds. */
function timestampOf(microseconds: bigint): string {
  const fraction = ((microseconds % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const seconds = new Date(Number((microseconds - fraction) / 1000n)).toISOString().slice(0, 19);
  return `${seconds.replace('T', ' ')}.${String(fraction).padStart(6, '0')}`.replace(/\.?0*$/, '');
}

function scalarOf(text: string, type: string): string {
  if (type === 'TIMESTAMP') return timestampOf(BigInt(text));
  if (type === 'BYTES') return Buffer.from(text, 'base64').toString('hex');
  if (type === 'FLOAT') return text.replace(/\.0$/, '');
  if (type === 'DATETIME') return text.replace('T', ' ');
  return type.endsWith('NUMERIC') && /e/i.test(text) ? Decimal(text).toFixed() : text;
}

function treeOf(value: Value | undefined, column: Field): unknown {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return scalarOf(value, column.type);
  if (Array.isArray(value)) return value.map((item) => treeOf(item.v, column));
  return Object.fromEntries(
    (column.fields ?? []).map((member, i) => [member.name, treeOf(value.f[i]?.v, member)]),
  );
}

/** The SDK's own decoding would turn INT64 into a JavaScript number, so rows are read from the API's text. */
export function cellsOf({ f }: Row, columns: Field[]): Cell[] {
  return columns.map((column, i) => {
    const tree = treeOf(f[i]?.v, column);
    return tree === null || typeof tree === 'string' ? tree : JSON.stringify(tree);
  });
}

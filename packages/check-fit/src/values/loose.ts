// For an engine that does not enforce its types. See `ColumnType.loose`.

import type { ColumnType } from '@dq/core';
import { type Move, matches, type Test } from './contract.js';

const unbounded = (type: ColumnType): ColumnType =>
  type.loose ? { ...type, length: undefined, precision: undefined, scale: undefined } : type;

/** The move, with types that say what the source may hold and what the target keeps. */
export function withRealTypes(move: Move): Move {
  const own = unbounded(move.source.type);
  const type = unbounded(move.type);
  const mayHaveTime = own.loose && own.kind === 'date';
  const isWhole = own.kind === 'integer' || own.kind === 'boolean';
  // A loose decimal is stored as a 64-bit integer or float.
  const becomesFloat =
    type.loose && type.kind === 'decimal' && !isWhole && !(own.loose && own.kind === 'decimal');
  return {
    ...move,
    source: { ...move.source, type: mayHaveTime ? { ...own, kind: 'timestamp' } : own },
    type: becomesFloat ? { ...type, kind: 'float', bits: 64 } : type,
  };
}

/** A column of text takes a value of another type, unless that is not text at all. */
export function strayTests({ dialect, source, text, type }: Move): Test[] {
  if (!source.type.loose) return [];
  const when =
    source.type.kind === 'text' || type.kind === 'text'
      ? matches(dialect, text, ' \\(bytes [0-9A-F]*\\)$')
      : dialect.probes?.isStray?.(source.sql, source.type);
  return [{ cause: 'wrong_type', when }];
}

import { type Column, z } from '@dq/core';

/** With `engine`, values are equal where the engine's own `=` says so, as under a collation that ignores case. */
export const equalityOption = z.enum(['exact', 'engine']).optional();

export type EqualityOption = z.output<typeof equalityOption>;

/** Whether the engine's `=` judges a column. A file's untyped cells have no rules of an engine. */
export const isLeftToEngine = ({ type, text }: Column, equality: EqualityOption): boolean =>
  equality === 'engine' && !type.untyped && !text;

import { fileURLToPath } from 'node:url';
import type compare from '@dq/check-compare';
import type discover from '@dq/check-discover';
import type fit from '@dq/check-fit';
import type quality from '@dq/check-quality';
import type structure from '@dq/check-structure';
import type { Check, Plugin, SuiteInput, z } from '@dq/core';
import type { checkSchema, LoadOptions, SuiteTools, tableSchema } from '@dq/core/host';
import { type Plan, sections } from '@dq/database-diff';

export const loading: LoadOptions = {
  // This package's folder, where plugins resolve from after the suite's.
  hosts: [fileURLToPath(new URL('..', import.meta.url))],
  sections,
  savedConnection: async (name) => (await import('@dq/saved-connections')).savedConnection(name),
};

type BuiltIn = (typeof quality | typeof compare | typeof discover | typeof fit | typeof structure)[number];

type SharedKeys = Omit<z.input<z.ZodObject<typeof checkSchema.shape>>, 'type'>;

/** `column: 'x'` may stand for `columns: ['x']`. */
type WithColumn<Options> = 'columns' extends keyof Options
  ? (Options & { column?: never }) | (Omit<Options, 'columns'> & { column: string; columns?: never })
  : Options;

/** A plugin that is named by its package or file may add any type of check. */
type EntryOf<P> =
  P extends Check<unknown, infer Type, infer Input>
    ? { type: Type } & SharedKeys & WithColumn<Input extends Record<string, never> ? unknown : Input>
    : P extends string
      ? { type: string; [option: string]: unknown }
      : never;

/** An entry of `checks`. Its `type` decides which other keys it has. */
export type CheckEntry<P = never> = EntryOf<BuiltIn | P>;

export type TableEntry<P = never> = Omit<z.input<typeof tableSchema>, 'checks'> &
  ({ checks: CheckEntry<P>[] } | { checks?: CheckEntry<P>[]; use: string | string[] });

/** The shape of `dq.yaml`. `P` is what `plugins` lists. */
export type Suite<P extends Plugin | string = never> = Omit<SuiteInput, 'plugins' | 'tables' | 'rules'> & {
  plugins?: P[];
  rules?: Record<string, NoInfer<CheckEntry<P>>[]>;
} & (
    | { tables: NoInfer<TableEntry<P>>[]; compare?: Plan[] }
    | { tables?: NoInfer<TableEntry<P>>[]; compare: Plan[] }
    | { tables?: NoInfer<TableEntry<P>>[]; compare?: Plan[]; include: string | string[] }
  );

export type Connection = SuiteInput['connections'][string];

/**
 * Gives the default export of a suite module its types.
 *
 * @example export default defineSuite({ connections: { shop: 'data' }, tables: [] });
 */
export function defineSuite<P extends Plugin | string = never>(suite: Suite<P>): Suite<P>;
export function defineSuite<P extends Plugin | string = never>(
  make: (tools: SuiteTools) => Suite<P> | Promise<Suite<P>>,
): (tools: SuiteTools) => Suite<P> | Promise<Suite<P>>;
export function defineSuite(suite: unknown): unknown {
  return suite;
}

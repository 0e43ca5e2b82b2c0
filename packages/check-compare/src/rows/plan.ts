import {
  type Column,
  type ColumnType,
  DqError,
  isNumeric,
  type Sql,
  sql,
  type Table,
  textOf,
} from '@dq/core';
import {
  type Both,
  both,
  describePair,
  type Equality,
  onBoth,
  otherSide,
  readPair,
  type Side,
  sides,
  type Tolerance,
} from '@dq/equality';
import { withConversions } from '../conversions/columns.js';
import { hasDates } from '../conversions/scope.js';
import { refuseSelfComparison } from '../itself.js';
import { findPair, type Pair, type Pairing, pairColumns } from '../pairing.js';
import type { RowsOptions } from './options.js';

export interface ComparedColumn extends Pair {
  equality: Equality;
}

type KeyOrigin = 'given' | 'primary key' | 'search' | 'none';

/** What to compare. It says nothing of how. */
export interface RowsPlan {
  tables: Both<Table>;
  /** The key's columns come first. */
  columns: ComparedColumn[];
  keySize: number;
  keyOrigin: KeyOrigin;
  /** The sides on which the key is known to be unique. */
  unique: Both<boolean>;
  /** Columns that the other side lacks. */
  only: Both<Column[]>;
  pairing: Pairing;
  hasDates: boolean;
}

/** What pairs rows: the key, or every column if there is none. */
export const keyColumns = (plan: RowsPlan): ComparedColumn[] =>
  plan.columns.slice(0, plan.keySize || undefined);

/** The cheapest form of a column that is likely to be the same text on both sides. */
function cellOf(plan: RowsPlan, column: ComparedColumn, side: Side): Sql {
  const { equality } = column;
  const other = otherSide(side);
  const isPlain = (each: Side): boolean =>
    plan.tables[each].database.dialect.plain?.(equality[each]) ?? false;
  // A key is looked up again by its canonical text, which a plain decimal or float may not be.
  const inexactKey =
    plan.columns.indexOf(column) < plan.keySize && ['decimal', 'float'].includes(equality[side].kind);
  const zerosAgree =
    equality[side].kind !== 'decimal' || equality.readAs[other] || (equality.sameScale && isPlain(other));
  const asIs = isPlain(side) && !inexactKey && zerosAgree;
  return asIs && !column[side].text ? column[side].sql : textOf(plan.tables[side], column[side]);
}

/** Lines that arrive in step cancel at once, and the other side is likeliest to be in the order of the key. */
function freeOrder({ tables, columns: [first] }: RowsPlan, side: Side): Sql {
  const { sortedBy, database } = tables[side];
  const isFree = sortedBy && first?.[side].sql.render(database.dialect) === database.dialect.quote(sortedBy);
  return isFree ? sql` ORDER BY ${sql.id(sortedBy)}` : sql``;
}

export function selectCells(plan: RowsPlan, side: Side, ...filters: Sql[]): Sql {
  const { list } = sql.numbered(
    'dq_',
    plan.columns.map((column) => cellOf(plan, column, side)),
  );
  return sql`SELECT ${list} ${plan.tables[side].rows(...filters)}${freeOrder(plan, side)}`;
}

function declaredKey(tables: Both<Table>, pairs: Pair[], side: Side): Pair[] | undefined {
  const names = tables[side].key?.columns ?? [];
  const found = names.flatMap((name) => pairs.find((pair) => pair[side].name === name) ?? []);
  return found.length > 0 && found.length === names.length ? found : undefined;
}

async function chooseKey(
  tables: Both<Table>,
  pairing: Pairing,
  { key: given, calculated }: RowsOptions,
  signal: AbortSignal | undefined,
): Promise<{ key: Pair[]; keyOrigin: KeyOrigin }> {
  if (given)
    return {
      key: [...new Set(given.map((name) => findPair(pairing, name)))],
      keyOrigin: given.length ? 'given' : 'none',
    };
  const declared =
    declaredKey(tables, pairing.pairs, 'source') ?? declaredKey(tables, pairing.pairs, 'target');
  if (declared) return { key: declared, keyOrigin: 'primary key' };
  if (!signal) return { key: [], keyOrigin: 'none' };
  const { findSmallKey } = await import('@dq/check-discover');
  const columns = pairing.pairs.map(({ name }) => name).filter((name) => !calculated[name]?.source);
  const found = await findSmallKey(tables.source, { columns, signal });
  return found
    ? { key: found.map((name) => findPair(pairing, name)), keyOrigin: 'search' }
    : { key: [], keyOrigin: 'none' };
}

/** Whole numbers are mostly identifiers and counts, so only a tolerance that names them applies to them. */
const hasFraction = (type: ColumnType): boolean =>
  type.kind === 'float' || (type.kind === 'decimal' && type.scale !== 0);

async function toleranceOf(
  pair: Pair,
  pairing: Pairing,
  tables: Both<Table>,
  { tolerance }: RowsOptions,
): Promise<Tolerance | undefined> {
  if (!tolerance) return undefined;
  if ('each' in tolerance)
    return Object.entries(tolerance.each).find(([name]) => findPair(pairing, name) === pair)?.[1];
  // An identifier that became a float must not lose its last digits unseen.
  const { type } = pair.source;
  if (isNumeric(type) && !type.guessed && !hasFraction(type)) return undefined;
  const types = await onBoth(async (side) => {
    try {
      return (await tables[side].interpret(pair[side], 'evident')).type;
    } catch (error) {
      // A column that cannot be given a type, such as one of ambiguous dates, holds no fractions.
      if (error instanceof DqError) return pair[side].type;
      throw error;
    }
  });
  return sides.some((side) => hasFraction(types[side])) &&
    sides.every((side) => isNumeric(types[side]) || pair[side].type.kind === 'text')
    ? tolerance.all
    : undefined;
}

/** Without `signal`, no key is searched for, because that reads the table. */
export async function planRows(
  given: Both<Table>,
  options: RowsOptions,
  signal?: AbortSignal,
): Promise<RowsPlan> {
  const tables = await withConversions(given, options);
  const pairing = pairColumns(
    both((side) => tables[side].columns),
    options,
  );
  const chosen =
    options.columns &&
    [...options.columns, ...Object.keys(options.calculated)].map((name) => findPair(pairing, name));
  if (pairing.pairs.length === 0) {
    const example = (side: Side): string => pairing.only[side][0]?.name ?? 'nothing';
    throw new DqError(
      `No column is on both sides: the source has ${example('source')} and the target ${example('target')}. Pair columns with rename.`,
    );
  }
  const givenKey = options.key?.map((name) => findPair(pairing, name)) ?? [];
  refuseSelfComparison(tables, [...givenKey, ...(chosen ?? pairing.pairs)], options.calculated);
  const { key, keyOrigin } = await chooseKey(tables, pairing, options, signal);
  if (signal && key.length === 0 && options.tolerance) {
    throw new DqError('A tolerance compares rows that a key has paired, and this table has no key. Set key.');
  }
  const { timestamp_precision, trim, ignore_case, empty_is_null } = options;
  const columns = await Promise.all(
    [...new Set([...key, ...(chosen ?? pairing.pairs)])].map(async (pair): Promise<ComparedColumn> => {
      const equality = describePair(pair, {
        tolerance: await toleranceOf(pair, pairing, tables, options),
        timestamp_precision,
        trim,
        ignore_case: ignore_case === 'values' ? !key.includes(pair) : ignore_case,
        empty_is_null,
      });
      return { ...pair, ...(await readPair(tables, pair, equality)), equality };
    }),
  );
  const isUnique = (side: Side): boolean =>
    (keyOrigin === 'search' && side === 'source') ||
    (tables[side].key?.enforced === true && declaredKey(tables, key, side) !== undefined);
  const only = chosen ? both(() => []) : pairing.only;
  return {
    tables,
    columns,
    keySize: key.length,
    keyOrigin,
    unique: both(isUnique),
    only,
    pairing,
    hasDates: hasDates(given),
  };
}

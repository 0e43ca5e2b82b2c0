import { isDeepStrictEqual } from 'node:util';
import {
  type ColumnInfo,
  comparisonOutput,
  DqError,
  defineCheck,
  type Finding,
  fields,
  listNames,
  type Outcome,
  type Output,
  task,
  z,
} from '@dq/core';
import { plural } from '@dq/core/support';
import { type Both, both, sides } from '@dq/equality';
import { valueMaps } from '../conversions/columns.js';
import { conversionOptions } from '../conversions/options.js';
import { conversionNotes, hasDates } from '../conversions/scope.js';
import { refuseSelfComparison } from '../itself.js';
import { renameHint } from '../lookalike.js';
import { type ColumnVerdict, columnsOutput } from '../outputs.js';
import { namingOptions, pairColumns, standIn, withStandIns } from '../pairing.js';
import { oneTableNote } from '../scope.js';
import { openSides } from '../sides.js';
import { isView } from '../views.js';
import { convertedSource } from './conversions.js';
import { scopeOfSchemas } from './scope.js';
import { compareTypes, inOneGroup } from './types.js';

export const schemaOptions = z.strictObject({
  ...namingOptions,
  ...conversionOptions,
  type_groups: z.record(z.string(), z.array(z.string())).default({}),
  sizes: z.enum(['fit', 'exact', 'ignore']).default('fit'),
  nullability: z.enum(['fail', 'warn', 'ignore']).default('fail'),
  list_all: fields.flag.default(false),
});

export type Options = z.output<typeof schemaOptions>;

/** A column without the SQL that reads it. */
export const columnInfo = ({ name, type, nullable }: ColumnInfo): ColumnInfo => ({ name, type, nullable });

const unpaired = (only: Both<ColumnInfo[]>, parent = ''): ColumnVerdict[] =>
  sides.flatMap((side) =>
    only[side].map(
      (column): ColumnVerdict => ({
        name: parent + column.name,
        [side]: columnInfo(column),
        verdict: `only in ${side}`,
      }),
    ),
  );

/** A list has one member, a map two, and a struct has names of its own. */
const shapeOf = ({ type }: ColumnInfo): string =>
  ['element', 'key,value'].find((shape) => shape === String(type.fields?.map(({ name }) => name))) ??
  'struct';

function judgePair({ source, target }: Both<ColumnInfo>, options: Options): ColumnVerdict['verdict'] {
  // An expression declares no size, so only its values can be compared.
  if (source.type === standIn || target.type === standIn) return 'matching';
  if ([source, target].some(({ type }) => type.untyped || type.guessed)) return 'untyped';
  const found = compareTypes(source.type, target.type);
  const grouped = found === 'different types' && inOneGroup(source.type, target.type, options.type_groups);
  const verdict = grouped || (options.sizes === 'ignore' && found !== 'different types') ? 'matching' : found;
  const known =
    source.nullable !== undefined && target.nullable !== undefined && options.nullability !== 'ignore';
  const fits = verdict === 'matching' || (verdict === 'wider' && options.sizes !== 'exact');
  return fits && known && source.nullable !== target.nullable ? 'nullability differs' : verdict;
}

/**
 * One verdict for each column of either side, and for each member of nested columns.
 *
 * @example compareSchemas({ source: old.columns, target: copy.columns }, schemaOptions.parse({}))
 */
export function compareSchemas(columns: Both<ColumnInfo[]>, options: Options, parent = ''): ColumnVerdict[] {
  const pairing = pairColumns(columns, parent ? {} : options);
  const { pairs, only } = pairing;
  const maps = valueMaps(pairing, parent ? {} : options.values);
  const paired = pairs.flatMap((pair): ColumnVerdict[] => {
    const name = parent + pair.name;
    if (!pair.source.type.fields || !pair.target.type.fields) {
      const source = convertedSource(pair, maps.get(pair.name), options.zero_dates !== undefined);
      return [{ ...pair, name, verdict: judgePair({ ...pair, source }, options) }];
    }
    if (shapeOf(pair.source) !== shapeOf(pair.target)) return [{ ...pair, name, verdict: 'different types' }];
    const members = compareSchemas(
      both((side) => pair[side].type.fields ?? []),
      options,
      `${name}.`,
    );
    return [{ ...pair, name, verdict: judgePair(pair, options) }, ...members];
  });
  return [...paired, ...unpaired(only, parent)].filter(
    ({ name }) => !parent || !options.exclude.includes(name),
  );
}

/** Two types of one name may still differ, as in their character sets. This says in what. */
function traitsOf({ type }: ColumnInfo, other: ColumnInfo | undefined): string {
  if (type.native.toLowerCase() !== other?.type.native.toLowerCase()) return '';
  if ([compareTypes(type, other.type), compareTypes(other.type, type)].every((each) => each === 'matching'))
    return '';
  if (type.kind !== other.type.kind) return ` (read as ${type.kind})`;
  const traits = Object.entries(type)
    .filter(([name, value]) => name !== 'native' && !isDeepStrictEqual(value, Reflect.get(other.type, name)))
    .filter(([name, value]) => name !== 'fields' && value !== undefined)
    .map(([name, value]) => `${name} ${Array.isArray(value) ? listNames(value) : value}`);
  return traits.length ? ` (${traits.join(', ')})` : '';
}

const typeText = (column: ColumnInfo | undefined, other: ColumnInfo | undefined): string =>
  column
    ? column.type.native + traitsOf(column, other) + (column.nullable === false ? ' NOT NULL' : '')
    : '—';

function columnFinding(id: string, title: string, verdicts: ColumnVerdict[]): Finding[] {
  const rows = verdicts.map(({ name, verdict, source, target }) => [
    name,
    verdict,
    typeText(source, target),
    typeText(target, source),
  ]);
  const columns = ['column', 'status', 'source type', 'target type'];
  return rows.length ? [{ id, title, columns, rows, row_values: false }] : [];
}

const oneSidedFinding = (verdicts: ColumnVerdict[]): Finding[] =>
  columnFinding('column_differences', 'Column differences', verdicts);

/** For the checks of values, which fail on a column that one side lacks. */
export function reportOneSided(only: Both<ColumnInfo[]>): { output: Output; views: Finding[] } {
  const verdicts = unpaired(only).map((verdict) => ({ ...verdict, fault: true }));
  return { output: columnsOutput.of(verdicts), views: oneSidedFinding(verdicts) };
}

export function describeOneSided(only: Both<ColumnInfo[]>): string | undefined {
  const count = only.source.length + only.target.length;
  if (count === 0) return undefined;
  const advice = `${plural(count, 'column is', 'columns are')} on one side only; rename or exclude to accept that.`;
  return [advice, renameHint(only)].filter(Boolean).join(' ');
}

/** The first fault, for a summary. */
function describeFaults([first, ...rest]: ColumnVerdict[]): string | undefined {
  const more = rest.length ? `, and ${plural(rest.length, 'more column')}` : '';
  return first && `column ${first.name}: ${first.verdict}${more}`;
}

function judgeSchemas(verdicts: ColumnVerdict[], only: Both<ColumnInfo[]>, options: Options): Outcome {
  const having = (...wanted: ColumnVerdict['verdict'][]): ColumnVerdict[] =>
    verdicts.filter(({ verdict }) => wanted.includes(verdict));
  const names = (verdict: ColumnVerdict['verdict']): string[] => having(verdict).map(({ name }) => name);
  const oneSided = having('only in source', 'only in target');
  const mismatched = having(
    'different types',
    'too narrow',
    ...(options.sizes === 'exact' ? (['wider'] as const) : []),
  );
  const nullability = having('nullability differs');
  const faults = [...oneSided, ...mismatched, ...nullability];
  const failed = faults.length - (options.nullability === 'warn' ? nullability.length : 0);
  const counts = [...new Set(faults.map(({ verdict }) => verdict))].map(
    (verdict) => `${verdict}: ${names(verdict).length}`,
  );
  const untyped = names('untyped').length;
  const caveat =
    untyped && `The types of ${plural(untyped, 'column')} were not compared, because the file has none.`;
  const sizeHint =
    having('too narrow').length > 0 && 'If all values fit, sizes: ignore accepts a narrower type.';
  const summary = faults.length
    ? `${faults.length} of ${plural(verdicts.length, 'column')} ${faults.length === 1 ? 'differs' : 'differ'} (${counts.join(', ')}).`
    : `${plural(verdicts.length, 'column matches', 'columns match')}.`;
  return {
    status: failed ? 'fail' : faults.length ? 'warn' : 'pass',
    message: [summary, caveat, sizeHint, renameHint(only)].filter(Boolean).join(' '),
    brief: { about: 'columns', reason: describeFaults(faults) },
    measure: String(faults.length),
    threshold: '0',
    details: {
      columns: verdicts.length,
      only_source: names('only in source'),
      only_target: names('only in target'),
      different_types: names('different types'),
      too_narrow: names('too narrow'),
      wider: names('wider'),
      nullability: names('nullability differs'),
    },
    outputs: [
      columnsOutput.of(verdicts.map((verdict) => ({ ...verdict, fault: faults.includes(verdict) }))),
      comparisonOutput.of({ level: 'schema' }),
    ],
    findings: [
      ...oneSidedFinding(oneSided),
      ...columnFinding('type_mismatches', 'Type mismatches', [...mismatched, ...nullability]),
      ...columnFinding('columns', 'Columns', options.list_all ? verdicts : []),
    ],
  };
}

export const schemaMatches = defineCheck({
  type: 'schema_matches',
  description: "The target has the source's columns, with types that hold its values",
  compares: true,
  options: schemaOptions,
  needsRows: () => false,
  async plan(options, context) {
    const tables = await openSides(context);
    const columns = both((side) =>
      withStandIns(tables[side].columns.map(columnInfo), options.calculated, side),
    );
    const pairing = pairColumns(columns, options);
    refuseSelfComparison(tables, pairing.pairs, options.calculated);
    const verdicts = compareSchemas(columns, options);
    if (verdicts.length === 0) throw new DqError('exclude leaves no column to compare.');
    // An exclusion that names no column may name a member of one.
    const members = pairing.unmatched.length ? compareSchemas(columns, { ...options, exclude: [] }) : [];
    const scope = [
      ...oneTableNote(tables),
      ...scopeOfSchemas(pairing, members, verdicts, options),
      ...conversionNotes(options, hasDates(tables)),
    ];
    // Files have no views, and may be slow to list.
    const view = tables.source.database.origin.path === undefined && (await isView(tables.source));
    function judge(): Outcome {
      const outcome = judgeSchemas(verdicts, pairing.only, options);
      return { ...outcome, scope, brief: { ...outcome.brief, view } };
    }
    return task({ measures: {}, judge });
  },
});

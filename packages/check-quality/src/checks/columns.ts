import {
  type Column,
  type ColumnType,
  countWhere,
  DqError,
  defineCheck,
  fields,
  type Interpretation,
  isNumeric,
  listNames,
  type Measure,
  type ScopeNote,
  type Sql,
  sql,
  type Table,
  task,
  textOf,
  z,
} from '@dq/core';
import { portableRegex } from '@dq/core/check';
import { splitNativeType } from '@dq/core/connector';
import { plural } from '@dq/core/support';
import { formatOf } from '../common/formats.js';

const families =
  'boolean integer decimal float text date time timestamp interval uuid binary json nested'.split(' ');

const isClock = ({ kind }: ColumnType): boolean => kind === 'time' || kind === 'timestamp';

/** The families that are not one kind of type. */
const traits = new Map<string, (type: ColumnType) => boolean>([
  ['number', isNumeric],
  ['whole', ({ kind, scale }) => kind === 'integer' || (kind === 'decimal' && scale === 0)],
  ['zoned', (type) => isClock(type) && Boolean(type.zoned)],
  ['unzoned', (type) => isClock(type) && !type.zoned],
]);

const synonyms = [
  ['varchar', 'character varying', 'string'],
  ['char', 'character'],
  ['int', 'integer'],
  ['decimal', 'numeric', 'number'],
  ['double', 'double precision'],
  ['timestamptz', 'timestamp with time zone'],
  ['timestamp', 'timestamp without time zone'],
];

/** `wanted` is a type of the engine. Sizes count only where they are given. */
function hasNativeType(actual: ColumnType, wanted: string): boolean {
  const [given, own] = [splitNativeType(wanted), splitNativeType(actual.native)];
  const sized = given.sizes.every((size, i) => size === (own.sizes[i] ?? (i ? 0 : actual.precision)));
  if (given.name === own.name) return sized;
  return sized && synonyms.some((names) => names.includes(given.name) && names.includes(own.name));
}

/** `wanted` is a family such as `integer`, or a type of the engine. */
function hasType(actual: ColumnType, wanted: string): boolean {
  const family = wanted.toLowerCase();
  // This is what MySQL makes of BOOLEAN.
  if (family === 'boolean' && actual.native.toLowerCase() === 'tinyint(1)') return true;
  if (!families.includes(family) && !traits.has(family)) return hasNativeType(actual, wanted);
  return traits.get(family)?.(actual) ?? actual.kind === family;
}

/** How a file's text is read to see whether it has a type. */
const readings = new Map<string, Interpretation>([
  ...['number', 'decimal', 'float', 'integer', 'whole'].map((family) => [family, 'number'] as const),
  ['timestamp', 'timestamp'],
  ['date', 'timestamp'],
  ['boolean', 'boolean'],
]);

const clock = '([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?';
const offset = ' ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)';

/** The families that a file's text has by its spelling alone. */
const spellings = new Map([
  ['uuid', formatOf('uuid').patterns.join('|')],
  ['time', `^${clock}(${offset})?$`],
  ['zoned', `${clock}${offset}$`],
  ['unzoned', `(^|[ T])${clock}( ?[AaPp][Mm])?$|^[^:]+$`],
]);

/** A file without types has a type if every cell reads as one. Gives the test that a cell does. */
async function readsAs(table: Table, column: Column, wanted: string): Promise<Sql> {
  const family = wanted.toLowerCase();
  const { regex } = table.database.dialect;
  const as = readings.get(family);
  if (as) {
    const value = (await table.interpret(column, as)).sql;
    if (family === 'integer' || family === 'whole') return sql`${value} - FLOOR(${value}) = 0`;
    return family === 'date' ? sql`${value} = CAST(${value} AS DATE)` : sql`${value} IS NOT NULL`;
  }
  if (family === 'text') return sql`1 = 1`;
  const spelling = spellings.get(family);
  if (spelling && regex) return regex.matches(textOf(table, column), portableRegex(spelling, regex.flavour));
  throw new DqError(
    `${column.name} has no declared type, so it cannot be ${wanted}. Ask for text, integer, number, boolean, date, time, timestamp or uuid.`,
  );
}

/** Any cell is text, so beside that no other type needs reading. */
const choicesForText = (choices: string[]): string[] => (choices.includes('text') ? ['text'] : choices);

/** What JSON writes a value of this family as. */
function jsonKindOf(wanted: string): string {
  const as = readings.get(wanted.toLowerCase());
  return as === 'number' || as === 'boolean' ? as : 'string';
}

/** The kinds of JSON value in a column that none of the choices is written as. */
function strayKinds({ jsonKinds = [] }: ColumnType, choices: string[]): string[] {
  return jsonKinds.filter((kind) => !choices.some((each) => jsonKindOf(each) === kind));
}

/** A message names no more columns than this. */
const maxNames = 5;

export const hasColumns = defineCheck({
  type: 'has_columns',
  redacts: true,
  description: 'The table has these columns, with these types',
  options: z
    .strictObject({
      columns: fields.columns.optional(),
      types: z
        .record(
          z.string(),
          fields.list(z.string().trim().min(1)).refine((list) => list.length > 0, 'Name a type.'),
        )
        .default({}),
      only: fields.flag.default(false),
      strict: fields.flag.optional(),
      native: fields.flag.optional(),
    })
    .refine(({ columns, types }) => columns || Object.keys(types).length > 0, 'Give columns, types or both.'),
  needsRows: () => false,
  needs: ({ types }) => ({
    columns: Object.entries(types).flatMap(([name, choices]) =>
      choicesForText(choices)
        .flatMap((type) => readings.get(type.toLowerCase()) ?? [])
        .map((as) => ({ name, as })),
    ),
  }),
  async plan({ columns = [], types, only, strict, native }, { table }) {
    const fits = native ? hasNativeType : hasType;
    const wanted = new Map<string, string[] | undefined>([
      ...columns.map((name): [string, undefined] => [name, undefined]),
      ...Object.entries(types),
    ]);
    const entries = [...wanted].map(([name, choices = []]) => ({
      name,
      choices,
      type: choices.join(' or ') || undefined,
      column: table.find(name),
    }));
    const measures: Record<string, Measure> = {};
    for (const [i, { column, type, choices }] of entries.entries()) {
      if (!type || !column?.type.untyped) continue;
      const good = sql.or(
        await Promise.all(choicesForText(choices).map((each) => readsAs(table, column, each))),
      );
      measures[i] = countWhere(table, sql`CASE WHEN ${column.sql} IS NULL OR ${good} THEN 0 ELSE 1 END = 1`);
    }
    // Any value has a text, so that would prove nothing.
    const isStrict = (choices: string[]): boolean => strict || choices.some((each) => /^text$/i.test(each));
    const lenient = entries
      .filter(
        ({ type, choices, column }) =>
          type && column && !isStrict(choices) && strayKinds(column.type, choices).length,
      )
      .map(({ name }) => name);
    const text = `JSON values typed by their spelling in ${listNames(lenient)}; set strict: true to demand JSON's own types`;
    const scope: ScopeNote[] = lenient.length ? [{ kind: 'reading', text }] : [];
    return task({
      measures,
      judge(misfits) {
        const rows = entries.flatMap(({ name, type, choices, column }, i): string[][] => {
          if (!column) return [[name, type ?? 'present', 'missing']];
          if (!type) return [];
          if (!column.type.untyped)
            return choices.some((each) => fits(column.type, each)) ? [] : [[name, type, column.type.native]];
          const strays = isStrict(choices) ? strayKinds(column.type, choices) : [];
          if (strays.length) return [[name, type, `JSON ${strays.join(' and ')} values`]];
          return Number(misfits[i])
            ? [[name, type, `${plural(Number(misfits[i]), 'cell')} of another type`]]
            : [];
        });
        const extra = only
          ? table.columns.filter(
              (column) =>
                !entries.some((entry) => entry.column === column || entry.column?.memberOf === column.name),
            )
          : [];
        rows.push(...extra.map(({ name }) => [name, 'absent', 'present']));
        const common = {
          measure: String(rows.length),
          threshold: '0',
          scope,
          details: { columns: table.columns.length, failed: rows.length },
        };
        if (rows.length === 0)
          return {
            status: 'pass',
            message: `Found ${plural(entries.length, 'column')} as expected.`,
            ...common,
          };
        const names = rows.slice(0, maxNames).map(([name]) => name);
        const message = `${plural(rows.length, 'column is', 'columns are')} not as expected: ${names.join(', ')}${rows.length > maxNames ? ' and more' : ''}.`;
        return {
          status: 'fail',
          message,
          ...common,
          findings: [
            {
              id: 'columns',
              title: 'Columns',
              row_values: false,
              columns: ['column', 'expected', 'found'],
              rows,
            },
          ],
        };
      },
    });
  },
});

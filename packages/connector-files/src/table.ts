import {
  batched,
  DqError,
  type Interpretation,
  type Interpreted,
  memoize,
  messageOf,
  type Sql,
  type Syntax,
  sql,
  type TableInfo,
} from '@dq/core';
import { meetsNumber, mentions } from './mentions.js';
import { failing, type ReadContext, type Relation } from './relation.js';
import { dateShapes } from './typing/dates.js';
import { evidentValue, interpret, readBooleans } from './typing/interpret.js';
import { numberShapes, type UntypedColumn } from './typing/numbers.js';
import { surveyColumns } from './typing/survey.js';

/**
 * A relation whose untyped columns can be seen two ways at once. Checks read the cells as written, under a
 * hidden name. Users' SQL reads the column's own name, which has a type once the column is bound.
 */
export interface OpenTable {
  info: TableInfo;
  bind(expressions: string[]): Promise<OpenTable>;
  interpret(column: string, as: Interpretation): Promise<Interpreted>;
  /** A query with every column typed and nothing hidden. */
  view(): Promise<Sql>;
  /** Rejects if a relation that reads the view would round a column's numbers. */
  requireExact(from: string): Promise<void>;
}

/** Every measure renders its table, which for a thousand columns is a long text. */
function renderedOnce(piece: Sql): Sql {
  const texts = new WeakMap<Syntax, string>();
  return {
    render(syntax) {
      const text = texts.get(syntax) ?? piece.render(syntax);
      texts.set(syntax, text);
      return text;
    },
  };
}

const notNumbers = (name: string): DqError =>
  new DqError(
    `${name} has cells that are not numbers, so SQL cannot use it as one. Mend them, list them in null_values, or write TRY_CAST(${name} AS DOUBLE).`,
  );

export function openTable(
  alias: string,
  relation: Relation,
  extra: Partial<TableInfo>,
  {
    options,
    query,
    comparesTextWithNumber,
  }: Pick<ReadContext, 'options' | 'query' | 'comparesTextWithNumber'>,
): OpenTable {
  const { columns, rows, exactRows, notes, continental = false } = relation;
  const untyped = new Map(
    columns.filter(({ type }) => type.untyped).map((column) => [column.name, column.sql]),
  );
  const hidden = (name: string): Sql => sql.id(`${name} (as written)`);
  const cellOf = (name: string): Sql => untyped.get(name) ?? sql.id(name);
  const surveyOf = memoize(batched((names: string[]) => surveyColumns(names.map(cellOf), rows, query)));
  const surveyed = async (name: string, cell: Sql): Promise<UntypedColumn> => ({
    ...{ name, cell, options, continental },
    survey: await surveyOf(name),
  });
  const select = (typed: Map<string, Sql>, more: Sql[]): Sql => {
    const list = columns.map(({ name, sql: value }) => sql`${typed.get(name) ?? value} AS ${sql.id(name)}`);
    return sql`SELECT ${sql.join([...list, ...more])} ${rows}`;
  };
  const type = async (names: string[]): Promise<[string, Sql][]> =>
    Promise.all(
      names.map(async (name): Promise<[string, Sql]> => {
        const column = await surveyed(name, cellOf(name));
        try {
          return [name, evidentValue(column)];
        } catch (error) {
          return [name, failing(column.cell, messageOf(error))];
        }
      }),
    );

  /** DuckDB would cast the text to the number's type, and so round 100.4 down to 100. */
  async function requireNumbers(name: string): Promise<void> {
    const { only } = await surveyOf(name);
    const typed = only(...numberShapes) || only('boolean') || only(...dateShapes, 'shortYear');
    if (typed || only('whole', 'zeroPadded', 'compactDate')) return;
    throw notNumbers(name);
  }

  /** The same, for uses that only the engine can recognise, such as `nullif(amount, 'n/a') > 100`. */
  async function requireExact(written: string, statement: Sql): Promise<void> {
    const named = [...untyped.keys()].filter((name) => mentions(written, name));
    const surveys = await Promise.all(named.map(surveyOf));
    const mixed = named.filter(
      (_, i) => surveys[i]?.has('point', 'pointOrThousands', 'float') && !surveys[i].only(...numberShapes),
    );
    const suspect = mixed.find((name) => meetsNumber(written, name));
    if (suspect) throw notNumbers(suspect);
    if (mixed[0] && (await comparesTextWithNumber(statement))) throw notNumbers(mixed[0]);
  }

  function withTypes(typed: Map<string, Sql>): OpenTable {
    const written = [...untyped].map(([name, cell]) => sql`${cell} AS ${hidden(name)}`);
    const table: OpenTable = {
      info: {
        ...{ exactRows, notes, ...extra },
        ...(exactRows !== undefined && { estimatedRows: Number(exactRows) }),
        from: renderedOnce(sql`(${select(typed, written)}) AS ${sql.id(alias)}`),
        columns: columns.map((column) => ({
          ...column,
          sql: column.type.untyped ? hidden(column.name) : undefined,
        })),
      },
      async bind(expressions) {
        const named = [...untyped.keys()].filter(
          (name) => !typed.has(name) && expressions.some((expression) => mentions(expression, name)),
        );
        const numeric = [...untyped.keys()].filter((name) =>
          expressions.some((text) => meetsNumber(text, name)),
        );
        const [values] = await Promise.all([type(named), ...numeric.map(requireNumbers)]);
        const bound = named.length ? withTypes(new Map([...typed, ...values])) : table;
        for (const text of expressions)
          await requireExact(text, sql`SELECT ${sql.user(text)} FROM ${bound.info.from}`);
        return bound;
      },
      interpret: async (name, as) =>
        as === 'boolean' ? readBooleans(hidden(name)) : interpret(await surveyed(name, hidden(name)), as),
      requireExact: (text) => requireExact(text, sql`FROM ${sql.raw(text)}`),
      view: async () => select(new Map(await type([...untyped.keys()])), []),
    };
    return table;
  }
  return withTypes(new Map());
}

import { dialect } from '@dq/connector-duckdb';
import {
  type Interpretation,
  type Interpreted,
  type Needs,
  type ScopeNote,
  type Sql,
  sql,
  type TableInfo,
} from '@dq/core';
import type { Member } from '@dq/core/connector';
import { batched, memoize, messageOf, present, type Syntax } from '@dq/core/support';
import { createMemberReader } from './members.js';
import { withEpochAdvice } from './notations.js';
import type { ParsedSql } from './parse-sql.js';
import { failing, type ReadContext, type Relation } from './relation.js';
import { typingNotes } from './scope.js';
import { shortcutsOf } from './shortcuts.js';
import type { TextCast } from './text-casts.js';
import {
  type Binding,
  boundValue,
  canMeetNumber,
  chooseBinding,
  floatText,
  holdsNumbers,
  isChangedByCast,
  notNumbers,
  requireTypedUses,
  requireUnrounded,
  usedBothWays,
} from './typing/binding.js';
import { findFloatReading } from './typing/exponents.js';
import { interpretWithAdvice, readBooleans } from './typing/interpret.js';
import type { UntypedColumn } from './typing/numbers.js';
import type { Survey } from './typing/survey.js';
import { createSurveyor, type Surveyor } from './typing/surveyor.js';

/**
 * A relation whose untyped columns can be seen two ways at once. Checks read the cells as written, under a
 * hidden name. Users' SQL reads the column's own name, which has a type once the column is bound.
 */
export interface OpenTable {
  info: TableInfo;
  /** Learns in one scan what the other members would learn column by column. */
  survey(needs: Required<Needs>): Promise<void>;
  /** The table with types from its first rows. They hold if `confirm` says so. Absent where that spares no parse. */
  guess(): { table: OpenTable; confirm(): Promise<boolean> } | undefined;
  testGuesses: Surveyor['testGuesses'];
  bind(expressions: string[]): Promise<OpenTable>;
  interpret(column: string, as: Interpretation): Promise<Interpreted>;
  readMember(member: Member): Member;
  /** A query with every column typed and nothing hidden. */
  view(): Promise<Sql>;
  /** Rejects if a query would change the table's values. It reads the view, or else may hold the table's own SQL. */
  requireExact(query: Sql, readsView: boolean): Promise<void>;
}

export interface TableContext extends ReadContext {
  parse(statement: Sql): Promise<ParsedSql>;
  textCasts(statement: Sql): Promise<TextCast[]>;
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

/** What a guess takes over from the table that it is made of. */
interface Origin {
  surveyor: Surveyor;
  typed: Map<string, Sql>;
  boundSql: string[];
  scope: ScopeNote[];
}

export function openTable(
  alias: string,
  relation: Relation,
  extra: Partial<TableInfo>,
  context: TableContext,
  from?: Origin,
): OpenTable {
  const { columns, rows, exactRows, identity, commaMayMarkDecimals = false } = relation;
  const cells = new Map(columns.filter(({ type }) => type.untyped).map(({ name, sql }) => [name, sql]));
  const untyped = [...cells.keys()];
  const hidden = (name: string): Sql => sql.id(`${name} (as written)`);
  const cellOf = (name: string): Sql => cells.get(name) ?? sql.id(name);
  // A survey adds to this. It comes before the checks are planned, which is when their scope is taken.
  const scope = [...(from?.scope ?? relation.scope ?? [])];
  const surveyor = from?.surveyor ?? createSurveyor(cellOf, rows, context);
  const columnOf = (name: string, cell: Sql, survey: Survey): UntypedColumn => ({
    name,
    cell,
    survey,
    options: context.options,
    commaMayMarkDecimals,
  });
  const surveyedNames = new Set<string>();
  const surveyOf = memoize(
    batched(async (names: string[]) => {
      const surveys = await Promise.all(names.map(surveyor.survey));
      for (const name of names) surveyedNames.add(name);
      const notes = typingNotes(names.map((name, i) => columnOf(name, cellOf(name), present(surveys[i]))));
      scope.push(...notes.filter(({ text }) => !scope.some((known) => known.text === text)));
      return surveys;
    }),
  );
  const surveyed = async (name: string, cell = cellOf(name)): Promise<UntypedColumn> =>
    columnOf(name, cell, await surveyOf(name));
  const parseAll = (expressions: string[]): Promise<ParsedSql[]> =>
    Promise.all(expressions.map((text) => context.parse(sql`SELECT ${sql.user(text)}`)));
  const namedIn = (parsed: ParsedSql[]): string[] =>
    untyped.filter((name) => parsed.some((each) => each.names(name)));
  const select = (typed: Map<string, Sql>, more: Sql[]): Sql => {
    const list = columns.map(({ name, sql: value }) => sql`${typed.get(name) ?? value} AS ${sql.id(name)}`);
    return sql`SELECT ${sql.join([...list, ...more])} ${rows}`;
  };

  const floatsIn = memoize((text) => findFloatReading(sql.raw(text), rows, context));
  /** The column as users' SQL gets it, which must lose no digit to a float. */
  async function forSql(name: string, binding: Binding): Promise<UntypedColumn> {
    const column = await surveyed(name);
    const text = floatText(column, binding);
    return text ? { ...column, floats: await floatsIn(text.render(dialect)) } : column;
  }

  async function readAs(name: string, binding: Binding): Promise<[string, Sql]> {
    const column = await forSql(name, binding);
    try {
      return [name, boundValue(column, binding)];
    } catch (error) {
      return [name, failing(column.cell, messageOf(error))];
    }
  }

  /** Only the engine can tell that `nullif(amount, 'n/a') > 100` sets a column beside a number. */
  async function requireExactCasts(parsed: ParsedSql, statement: Sql): Promise<void> {
    // Binding has surveyed every column that users' SQL names.
    const named = namedIn([parsed]).filter((name) => surveyedNames.has(name));
    const all = await Promise.all(named.map((name) => surveyed(name)));
    if (!all.some(({ survey }) => isChangedByCast(survey, true))) return;
    for (const { columns: operands, equatesColumns } of await context.textCasts(statement)) {
      const direct = all.filter(({ name }) => operands.includes(name.toLowerCase()));
      const changed = (direct.length ? direct : all).find(({ survey }) =>
        isChangedByCast(survey, equatesColumns),
      );
      if (changed) throw notNumbers(changed.name);
    }
  }

  async function requireExact(query: Sql, readsView: boolean): Promise<void> {
    if (surveyedNames.size === 0) return;
    if (!readsView && !query.render(dialect).includes(rows.render(dialect))) return;
    const parsed = await context.parse(query);
    if (readsView)
      for (const name of namedIn([parsed])) requireTypedUses(await forSql(name, 'typed'), parsed.uses(name));
    await requireExactCasts(parsed, query);
  }

  /** Gives each column that users' SQL names the one type that suits all its uses. */
  async function bindColumns(parsed: ParsedSql[]): Promise<Map<string, Sql>> {
    const named = await Promise.all(namedIn(parsed).map((name) => surveyed(name)));
    const numbers = [
      ...named.filter(({ survey }) => holdsNumbers(survey) && !survey.only()),
      ...columns.filter(({ type }) => ['integer', 'decimal', 'float'].includes(type.kind)),
    ].map(({ name }) => name.toLowerCase());
    // A query could show the value that stands for a cell that is no number.
    const isNumber = (name: string): boolean =>
      numbers.includes(name) && parsed.every(({ tables }) => tables.length === 0);
    const values = named.map(async ({ name, survey }) => {
      const uses = parsed.flatMap((each) => (each.names(name) ? each.uses(name) : []));
      const binding = chooseBinding(survey, uses, isNumber);
      const read = await forSql(name, binding);
      if (binding === 'typed') requireTypedUses(read, uses);
      else requireUnrounded(read, uses);
      // This sends checks that disagree each to a scan of its own.
      const alone = parsed
        .filter((each) => each.names(name))
        .map((each) => chooseBinding(survey, each.uses(name), isNumber));
      if (binding === 'typed' && alone.includes('as written')) throw usedBothWays(name);
      if (parsed.some((each) => each.meetsNumber(name)) && !canMeetNumber(survey)) throw notNumbers(name);
      return readAs(name, binding);
    });
    return new Map(await Promise.all(values));
  }

  async function survey(needs: Required<Needs>): Promise<void> {
    const parsed = await parseAll(needs.sql);
    const tables = parsed.flatMap((each) => each.tables);
    const readsView = tables.some((name) => name.at(-1)?.toLowerCase() === alias.toLowerCase());
    const wanted = needs.columns.filter(({ as }) => as !== 'boolean').map(({ name }) => name);
    await Promise.all((readsView ? untyped : [...wanted, ...namedIn(parsed)]).map(surveyOf));
  }

  function withTypes(typed: Map<string, Sql>, boundSql: string[]): OpenTable {
    const written = untyped.map((name) => sql`${cellOf(name)} AS ${hidden(name)}`);
    const selected = select(typed, written);
    const whole = renderedOnce(sql`(${selected}) AS ${sql.id(alias)}`);
    const table: OpenTable = {
      info: {
        ...{ exactRows, scope, identity, ...extra },
        ...(exactRows !== undefined && { estimatedRows: Number(exactRows) }),
        isSmall: relation.isLargeText === false,
        from: whole,
        ...shortcutsOf(relation, { from: whole, selected, alias, hidden }),
        columns: columns.map((column) => ({
          ...withEpochAdvice(column),
          sql: column.type.untyped ? hidden(column.name) : undefined,
        })),
      },
      survey,
      guess() {
        if (!relation.isLargeText || untyped.length === 0) return undefined;
        const { surveyor: guessing, confirm } = surveyor.guess();
        const origin = { surveyor: guessing, typed, boundSql, scope };
        return { table: openTable(alias, relation, extra, context, origin), confirm };
      },
      testGuesses: surveyor.testGuesses,
      async bind(expressions) {
        if (untyped.length === 0) return table;
        const all = [...boundSql, ...expressions];
        const parsed = await parseAll(all);
        if (namedIn(parsed.slice(boundSql.length)).length === 0) return table;
        const bound = withTypes(await bindColumns(parsed), all);
        for (const text of all) {
          const own = await context.parse(sql`SELECT ${sql.user(text)}`);
          await requireExactCasts(own, sql`SELECT ${sql.user(text)} FROM ${bound.info.from}`);
        }
        return bound;
      },
      interpret: async (name, as) =>
        as === 'boolean'
          ? readBooleans(hidden(name))
          : interpretWithAdvice(
              await surveyed(name, hidden(name)),
              as,
              { cell: cellOf(name), rows },
              context,
            ),
      readMember: createMemberReader({ from: whole, scope }, context),
      requireExact,
      view: async () => select(new Map(await Promise.all(untyped.map((name) => readAs(name, 'typed')))), []),
    };
    return table;
  }
  return withTypes(from?.typed ?? new Map(), from?.boundSql ?? []);
}

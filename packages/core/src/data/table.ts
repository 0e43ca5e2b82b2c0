import type {
  Connection,
  Interpretation,
  Interpreted,
  Member,
  Needs,
  TableInfo,
} from '../contracts/connector.js';
import type { Column, Database, Table } from '../contracts/table.js';
import { type Reached, reachMembers } from '../members/reach.js';
import { type Sql, sql } from '../sql/tag.js';
import { DqError } from '../support/errors.js';
import { findByName, suggest } from '../support/nearest.js';
import { inZone, readingInZone, scopeInZone, zoneOf } from './zoned.js';

interface TableState {
  name: string;
  info: TableInfo;
  where: Sql[];
  conditions: Sql[];
  /** The users' SQL that `info` is ready for. */
  boundSql?: string[];
  /** By name. A column that could not be read as declared fails only the check that uses it. */
  typedColumns?: Map<string, PromiseSettledResult<Column>>;
  members?: Reached;
  /** The members that count among the columns. */
  listed?: string[];
  dryRun?: boolean;
  database: Database;
  connection: Connection;
  signal: AbortSignal;
  /** Logs those of these needs that are new for the table. */
  logNeeds(needs: Required<Needs>): void;
}

/** A connection is asked once for each reading of a column, since it may scan the table to answer. */
const readings = new WeakMap<TableInfo, Map<string, Promise<Interpreted>>>();

export function fromWhere(from: Sql, filters: Sql[]): Sql {
  return filters.length ? sql`FROM ${from} WHERE ${sql.join(filters, ' AND ')}` : sql`FROM ${from}`;
}

/** Those that were found, by their own names and by those that were asked for. */
function membersOf(reached: Reached, zone: string | undefined): Map<string, Column & Member> {
  const members = new Map<string, Column & Member>();
  for (const [asked, found] of reached) {
    if (found.status === 'rejected') continue;
    const member = members.get(found.value.name) ?? { ...found.value, type: inZone(found.value.type, zone) };
    members.set(asked, member).set(member.name, member);
  }
  return members;
}

export function createTable(state: TableState): Table {
  const { name, info, where, conditions, database, connection, signal } = state;
  const zone = zoneOf(connection);
  const columns = info.columns.map(
    (column): Column =>
      Object.assign({}, column, { sql: column.sql ?? sql.id(column.name), type: inZone(column.type, zone) }),
  );
  const { boundSql = [], typedColumns = new Map<string, PromiseSettledResult<Column>>() } = state;
  const reached: Reached = state.members ?? new Map();
  const members = membersOf(reached, zone);
  const untyped = new Map(
    [...columns, ...members.values()]
      .filter(({ type }) => type.untyped)
      .map((column) => [column.name, column]),
  );
  const lookUp = (wanted: string): Column | undefined =>
    untyped.get(wanted) ?? members.get(wanted) ?? findByName(columns, wanted, (column) => column.name);

  /** The part of `needs` that takes any work, with the columns' exact names. */
  const unmet = (needs: Needs): Required<Needs> => ({
    columns: (untyped.size ? (needs.columns ?? []) : []).flatMap(({ name: wanted, as }) => {
      const column = lookUp(wanted);
      return column?.type.untyped ? [{ name: column.name, as }] : [];
    }),
    sql: (needs.sql ?? []).filter((text) => !boundSql.includes(text)),
  });

  async function survey(needs: Needs): Promise<void> {
    if (untyped.size === 0) return;
    const wanted = unmet(needs);
    state.logNeeds(wanted);
    const stored = wanted.columns.filter((column) => !members.has(column.name));
    await connection.survey?.(info, { ...wanted, columns: stored }, signal);
  }

  async function interpret(column: Column, as: Interpretation): Promise<Column> {
    const interpretMember = column.type.untyped && members.get(column.name)?.interpret;
    if (interpretMember)
      return { ...column, ...readingInZone(await interpretMember(as), zone, database.dialect) };
    if (!column.type.untyped || !connection.interpret) return column;
    state.logNeeds({ columns: [{ name: column.name, as }], sql: [] });
    const known = readings.get(info) ?? new Map<string, Promise<Interpreted>>();
    const key = `${as} ${column.name}`;
    const reading = known.get(key) ?? connection.interpret(info, column.name, as, signal);
    readings.set(info, known.set(key, reading));
    return { ...column, ...readingInZone(await reading, zone, database.dialect) };
  }

  /** The state of the table once it is ready for `needs`. */
  async function stateFor(needs: Needs): Promise<TableState> {
    const wanted = unmet(needs);
    await survey(wanted);
    const typedInfo =
      wanted.sql.length && connection.bind ? await connection.bind(info, wanted.sql, signal) : info;
    const bound = { ...state, info: typedInfo, boundSql: [...boundSql, ...wanted.sql] };
    if (wanted.columns.length === 0) return bound;
    const ready = createTable(bound);
    const typed = new Map(typedColumns);
    const readAs = new Map(wanted.columns.map((column) => [column.name, column.as]));
    await Promise.all(
      [...readAs].map(async ([each, as]) => {
        const [reading] = await Promise.allSettled([ready.interpret(ready.column(each), as)]);
        typed.set(each, reading);
      }),
    );
    return { ...bound, typedColumns: typed };
  }

  async function prepare(needs: Needs): Promise<Table> {
    if (!needs.columns?.length && !needs.sql?.length) return table;
    return createTable(await stateFor(needs));
  }

  const table: Table = {
    revision: connection.revision,
    ...info,
    ...(zone && { scope: scopeInZone(info, zone) }),
    name,
    database,
    columns: [...columns, ...new Set(state.listed?.flatMap((each) => members.get(each) ?? []))],
    where,
    conditions,
    exactRows: where.length + conditions.length ? undefined : info.exactRows,
    column(wanted) {
      const found = lookUp(wanted);
      if (found) return found;
      const member = reached.get(wanted);
      if (member?.status === 'rejected') throw member.reason;
      const names = columns.map((column) => column.name);
      throw new DqError(`${name} has no column ${wanted}.${suggest(wanted, names)}`);
    },
    find(wanted) {
      const member = reached.get(wanted);
      if (member?.status === 'rejected' && member.reason?.code !== 'NO_MEMBER') throw member.reason;
      return lookUp(wanted);
    },
    async reach(names, listed) {
      if (names.length === 0 && reached.size === 0) return table;
      const wanted = names.filter((each) => !reached.has(each));
      const found = await reachMembers(
        { ...table, rows: (...filters) => fromWhere(info.from, filters) },
        wanted,
        state,
      );
      if (found.size === 0 && !(listed && reached.size > 0)) return table;
      return createTable({
        ...state,
        members: new Map([...reached, ...found]),
        listed: listed ? names : state.listed,
      });
    },
    rows: (...filters) => fromWhere(info.from, [...where, ...conditions, ...filters]),
    async narrow(condition) {
      const written = typeof condition === 'string';
      return createTable({
        ...(written ? await stateFor({ sql: [condition] }) : state),
        conditions: [...conditions, written ? sql.user(condition) : condition],
      });
    },
    typed(wanted) {
      const stored = table.column(wanted);
      const reading = typedColumns.get(stored.name);
      if (reading?.status === 'rejected') throw reading.reason;
      return reading?.value ?? stored;
    },
    filter: (texts) => createTable({ ...state, where: [...where, ...texts.map(sql.user)] }).bind(texts),
    guess() {
      const guess = connection.guess?.(info);
      return guess && { table: createTable({ ...state, info: guess.table }), confirm: guess.confirm };
    },
    prepare,
    survey,
    bind: (expressions) => prepare({ sql: expressions }),
    interpret,
  };
  return table;
}

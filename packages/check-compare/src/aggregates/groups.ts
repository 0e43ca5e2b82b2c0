import { inWorkspace, type Workspace } from '@dq/connector-duckdb';
import {
  type Cell,
  type Column,
  DqError,
  exactText,
  isTemporal,
  type Sql,
  sql,
  type Table,
  textOf,
} from '@dq/core';
import { secondsInUtc, startOfDay } from '@dq/core/check';
import { createScratch, formatCount, textOfSeconds } from '@dq/core/support';
import {
  alikeText,
  type Both,
  both,
  describePair,
  type Equality,
  equalityFunctions,
  onBoth,
  readPair,
  type Side,
  sides,
} from '@dq/equality';
import { lineCell, rowText, selectLines } from '../judge/tables.js';
import { eachLine } from '../lines/cursor.js';
import { createLineFile } from '../lines/line-file.js';
import { findPair, type Pairing } from '../pairing.js';
import type { AggregatesOptions } from './options.js';
import { bigint, type Part } from './plan.js';

const maxGroups = 1_000_000;

export interface Grouping {
  name: string;
  texts: Both<Sql>;
  equality: Equality;
  /** Set where the texts are days, as their seconds since 1970. */
  inSeconds?: boolean;
}

/** A group's values, and the cells of its parts on each side that has it. */
export interface AggregateGroup extends Partial<Both<Cell[]>> {
  key: Cell[];
}

/** The start of a time's day in UTC, which is how two sides in different zones agree on their days. */
function dayInUtc({ database: { dialect, type: engine } }: Table, column: Column): Sql {
  if (!dialect.epoch) throw new DqError(`${engine} cannot group ${column.name} by date across time zones.`);
  const seconds = secondsInUtc(dialect.epoch(column.sql, column.type), column.type.zone, dialect);
  const day = dialect.text(startOfDay(seconds, dialect), bigint);
  return column.text ? sql`COALESCE(${day}, ${column.text})` : day;
}

const shownKey = (cell: Cell, grouping: Grouping | undefined): Cell =>
  grouping?.inSeconds && cell && /^-?\d{1,12}$/.test(cell)
    ? textOfSeconds(Number(cell)).slice(0, -' 00:00:00'.length)
    : cell;

export function planGroups(
  tables: Both<Table>,
  pairing: Pairing,
  { group_by }: AggregatesOptions,
): Promise<Grouping[]> {
  return Promise.all(
    group_by.map(async (entry) => {
      const byDate = typeof entry !== 'string';
      const pair = findPair(pairing, byDate ? entry.date : entry);
      const equality = describePair(pair);
      const readAs = both((side) => (pair[side].type.untyped ? ('timestamp' as const) : undefined));
      const columns = await readPair(tables, pair, byDate ? { readAs } : equality);
      if (
        byDate &&
        describePair(columns).acrossZones &&
        sides.every((side) => isTemporal(columns[side].type))
      ) {
        const texts = both((side) => dayInUtc(tables[side], columns[side]));
        return {
          name: pair.name,
          texts,
          equality: describePair(both(() => ({ type: bigint }))),
          inSeconds: true,
        };
      }
      const texts = both((side) => {
        const table = tables[side];
        const typed = columns[side];
        if (byDate && !isTemporal(typed.type))
          throw new DqError(`${pair.name} is ${typed.type.native} in the ${side}, which has no date.`);
        const canonical =
          typed.type.kind === 'text'
            ? alikeText(table, typed, equality)
            : textOf(table, { ...typed, text: undefined });
        // An untyped cell groups by its value, or by its text where it has none.
        const text = typed.text ? sql`COALESCE(${canonical}, ${typed.text})` : canonical;
        return byDate ? table.database.dialect.substring(text, 1, 10) : text;
      });
      // Days on the same clocks need no zone.
      const days =
        byDate && describePair(both((side) => ({ type: { ...pair[side].type, zone: undefined } })));
      return { name: pair.name, texts, equality: days || equality };
    }),
  );
}

export function groupedStatement(table: Table, side: Side, groupings: Grouping[], parts: Part[]): Sql {
  const groups = sql.numbered(
    'dq_key',
    groupings.map(({ texts }) => exactText(table, texts[side], { kind: 'text', native: '' })),
  );
  const shown = groups.names.map((name) => table.database.dialect.exact?.text(name) ?? name);
  const inputs = sql.numbered(
    'dq_in',
    parts.map(({ input }) => input),
  );
  const values = sql.numbered(
    'dq_',
    parts.map(({ aggregate }, i) => aggregate(inputs.names[i] ?? sql`NULL`)),
  );
  return sql`SELECT ${sql.join(shown)}, ${values.list} FROM (SELECT ${groups.list}, ${inputs.list} ${table.rows()}) dq_grouped GROUP BY ${sql.join(groups.names)}`;
}

/** Reads both sides' groups, and has the judge say which are the same group. */
export async function readGroups(
  tables: Both<Table>,
  groupings: Grouping[],
  parts: Both<Part[]>,
  signal: AbortSignal,
): Promise<AggregateGroup[]> {
  const scratch = createScratch();
  const size = groupings.length;
  async function readSide(side: Side, workspace: Workspace): Promise<Cell[][]> {
    const file = createLineFile(scratch);
    const statement = groupedStatement(tables[side], side, groupings, parts[side]);
    await eachLine(tables[side].database.export(statement), (bytes, start, end) => {
      file.add(1, bytes, start, end);
      if (file.count() <= maxGroups) return;
      throw new DqError(
        `The ${side} has more than ${formatCount(maxGroups)} groups. Group more coarsely, or use rows_match.`,
      );
    });
    const cells = Array.from({ length: size + parts[side].length }, (_, i) => lineCell(i));
    const key = rowText(
      groupings.map(({ equality }) => equality),
      side,
    );
    return workspace.query(
      sql`SELECT ${key}, ${sql.join(cells)} FROM (${selectLines(file, cells.length)}) ORDER BY TRY_CAST(${lineCell(0)} AS DOUBLE), 1`,
    );
  }
  const options = { functions: equalityFunctions, spillEarly: true };
  const found = await inWorkspace(
    signal,
    (workspace) => onBoth((side) => readSide(side, workspace)),
    options,
  ).finally(() => scratch.remove());
  const groups = new Map<unknown, AggregateGroup>();
  for (const side of sides) {
    for (const [id, ...cells] of found[side]) {
      // Two groups of one side that are equal to the judge cannot both be the other side's.
      const place = groups.get(id)?.[side] ? cells : id;
      const key = cells.slice(0, size).map((cell, i) => shownKey(cell, groupings[i]));
      groups.set(place, { key, ...groups.get(place), [side]: cells.slice(size) });
    }
  }
  return [...groups.values()];
}

import type { RowToMend } from '@dq/check-compare';
import { type Cell, sql } from '@dq/core';
import { batches, memoize, present } from '@dq/core/support';
import { referrerGuards, rowGuard, storedOf } from './guards.js';
import { createInserts, type Inserts, type NewRow } from './inserts.js';
import { type Action, type Target, type TargetColumn, whyUnwritable } from './target.js';

/** What is done about a row, or why nothing can be. */
export interface Change {
  action: Action;
  row: RowToMend;
  refusal?: string;
  /** Of an update or a delete. */
  statement?: string;
  /** Of an insert: one for each copy. */
  newRows?: NewRow[];
  /** The row's cells after an insert or an update. */
  after?: Cell[];
}

const actionOf = { only_source: 'insert', only_target: 'delete', changed: 'update' } as const;

const obstacles = {
  repeated: 'its key repeats',
  filtered: 'the other side has its key too, outside the filter',
};

/** Each of these statements reads the table once, or once for each row. */
const countedAtOnce = 100;

export interface Speller {
  inserts: Inserts;
  spell(rows: RowToMend[]): Promise<Change[]>;
}

export function createSpeller(target: Target): Speller {
  const { table, repair, render, facts, key, columns, refusals } = target;
  const inserts = createInserts(target);
  const guardOf = rowGuard(target);
  const referrers = referrerGuards(target);
  const unreferenced = referrers.map(({ guard }) => guard).join('');
  const from = render(table.from);
  const names = columns.map(({ stored }) => stored && render(sql.id(stored.name)));
  const setOnUpdate = (facts.setOnUpdate ?? []).map((name) => render(sql.id(name)));

  /** SQL for the source's values in these columns, or the reason why there is none. It puts their text into `after`. */
  function valuesOf(row: RowToMend, written: TargetColumn[], after: Cell[]): string[] | string {
    const values: string[] = [];
    for (const column of written) {
      const { name, type, nullable } = storedOf(column);
      // A file that writes NULL and empty text alike may mean either.
      const isEmpty = nullable === false && type.kind === 'text' && column.equality.losesEmpty;
      const cell = row.source[column.position] ?? (isEmpty ? '' : null);
      if (cell === null && nullable === false) return `${name} cannot be NULL`;
      const text = cell === null ? null : column.fit(cell);
      const value = text === undefined ? undefined : repair.value(text, type);
      if (!value) return `the value of ${name} does not fit its type, ${type.native}`;
      after[column.position] = text ?? null;
      values.push(render(value));
    }
    return values;
  }

  function insert(row: RowToMend): Change {
    const action = 'insert';
    const after = [...row.source];
    const values = valuesOf(row, inserts.columns, after);
    if (typeof values === 'string') return { action, row, refusal: values };
    return { action, row, after, newRows: [inserts.row(after, values)] };
  }

  /** What all the updates of these positions share. */
  const shapeOf = memoize((positions) => {
    const changed = positions.split(',').map((position) => present(columns[Number(position)]));
    const written = changed.filter(({ derived }) => !derived);
    const whyNot = (column: TargetColumn): string | undefined =>
      column.fill === 'identity always' ? `${column.name} is an identity` : whyUnwritable(column);
    const kept = setOnUpdate.filter((name) => !written.some(({ position }) => names[position] === name));
    const affected = referrers.filter(({ references }) =>
      changed.some(({ stored }) => stored && references.includes(stored.name)),
    );
    return {
      written,
      refusal:
        written.length > 0
          ? written.map(whyNot).find(Boolean)
          : `${changed[0]?.name} is worked out in the target`,
      kept: kept.map((name) => `, ${name} = ${name}`).join(''),
      unreferenced: affected.map(({ guard }) => guard).join(''),
    };
  });

  function update(row: RowToMend): Change {
    const action = 'update';
    const shape = shapeOf(row.changed.join());
    const after = [...row.target];
    const values = shape.refusal ?? valuesOf(row, shape.written, after);
    if (typeof values === 'string') return { action, row, refusal: values };
    const set = shape.written.map(({ position }, i) => `${names[position]} = ${values[i]}`).join(', ');
    const guard = guardOf(row.target) + shape.unreferenced;
    return { action, row, after, statement: `UPDATE ${from} SET ${set}${shape.kept} WHERE ${guard}` };
  }

  function changeOf(row: RowToMend): Change {
    const action = actionOf[row.kind];
    const refusal = refusals[action] ?? (row.obstacle && obstacles[row.obstacle]);
    if (refusal) return { action, row, refusal };
    if (action !== 'delete') return action === 'insert' ? insert(row) : update(row);
    return { action, row, statement: `DELETE FROM ${from} WHERE ${guardOf(row.target)}${unreferenced}` };
  }

  /** Where no key finds a row, only the number of its copies shows that the script has been applied. */
  async function countInserts(changes: Change[]): Promise<void> {
    const rows = changes.map(({ newRows }) => present(newRows?.[0]));
    const held = key.length > 0 ? [] : await inserts.countCopies(rows);
    for (const [i, change] of changes.entries()) {
      const copies = { length: change.row.copies };
      change.newRows = Array.from(copies, (_, copy) =>
        inserts.counted(present(rows[i]), (held[i] ?? 0) + copy),
      );
    }
  }

  async function countDeletes(changes: Change[]): Promise<void> {
    const guards = changes.map(({ row }) => sql.raw(guardOf(row.target)));
    const counts = guards.map((guard) => sql`COUNT(CASE WHEN ${sql.unlogged(guard)} THEN 1 END)`);
    const [held = []] = await table.database.query(sql`SELECT ${sql.join(counts)} FROM ${table.from}`);
    for (const [i, change] of changes.entries()) {
      const { copies } = change.row;
      const count = Number(held[i]);
      if (count < copies) change.refusal = 'its copies are spelled in several ways, or have changed';
      else if (count > copies && target.losesColumns)
        change.refusal = 'without a key, nothing tells which of its copies to keep';
      if (change.refusal || count === copies) continue;
      const guard = present(guards[i]);
      const total = sql`(SELECT n FROM (SELECT COUNT(*) AS n FROM ${table.from} WHERE ${guard}) dq_copies)`;
      const filter = sql`${guard}${sql.raw(unreferenced)} AND ${total} = ${count}`;
      change.statement = render(repair.deleteCopies(table.from, filter, copies));
    }
  }

  return {
    inserts,
    async spell(rows) {
      const changes = rows.map(changeOf);
      const unkeyed = changes.filter(({ newRows }) => newRows && newRows[0]?.lookUp === undefined);
      for (const batch of batches(unkeyed, countedAtOnce)) await countInserts(batch);
      const deletes = key.length > 0 ? [] : changes.filter(({ statement }) => statement);
      for (const batch of batches(deletes, countedAtOnce)) await countDeletes(batch);
      return changes;
    },
  };
}

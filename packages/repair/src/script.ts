import type { Sql } from '@dq/core';
import { present } from '@dq/core/support';
import type { Draft, Part } from './draft.js';
import { comment } from './header.js';
import type { NewRow } from './inserts.js';
import type { Schedule } from './schedule.js';
import { actions } from './target.js';

/** Within every engine's limits on a statement, unless one row alone is not. */
const maxBatch = { rows: 200, characters: 250_000 };

function* insertStatements(draft: Draft, changes: Uint32Array): Generator<string> {
  let batch: { part: Part; rows: NewRow[]; characters: number } | undefined;
  for (const change of changes) {
    const { part } = present(draft.groups[change]);
    const row = draft.newRow(change);
    if (batch) {
      const isAlike =
        batch.part === part && (batch.rows[0]?.lookUp === undefined) === (row.lookUp === undefined);
      if (!isAlike || batch.rows.length === maxBatch.rows || batch.characters > maxBatch.characters) {
        yield batch.part.inserts.statement(batch.rows);
        batch = undefined;
      }
    }
    batch ??= { part, rows: [], characters: 0 };
    batch.rows.push(row);
    batch.characters += row.values.length;
  }
  if (batch) yield batch.part.inserts.statement(batch.rows);
}

/** Else the target's own next insert would take a number that the script has used. */
function advanceSequences({ target, furthest }: Part): Sql[] {
  return [...furthest].flatMap(([{ column, state }, value]) => {
    const isBehind = state && (value - state.next) * state.step >= 0n;
    if (!isBehind || target.facts.selfAdvancing?.includes(column)) return [];
    const steps = (value - state.next) / state.step + 1n;
    return state.advanceTo(state.next + steps * state.step);
  });
}

function* statements(draft: Draft, { rounds }: Schedule, changing: Part[]): Generator<string> {
  const ofParts = (of: (part: Part) => Sql[] | undefined): Set<string> =>
    new Set(changing.flatMap((part) => (of(part) ?? []).map(part.target.render)));
  yield* draft.begin;
  yield* ofParts(({ target }) => target.facts.triggers?.stop);
  for (const round of rounds) {
    for (const action of actions) {
      const changes = round.filter((change) => draft.groups[change]?.action === action);
      if (action === 'insert') yield* insertStatements(draft, changes);
      else for (const change of changes) yield draft.statement(change);
    }
  }
  yield* ofParts(({ target }) => target.facts.triggers?.restart);
  yield* ofParts(advanceSequences);
  yield 'COMMIT';
}

const pieceLength = 1 << 16;

/** What follows the header, in pieces. `changing` are the parts that have a change to make. */
export function* scriptBody(draft: Draft, order: Schedule, changing: Part[]): Generator<string> {
  function* lines(): Generator<string> {
    if (changing.length > 0) {
      yield '\n';
      for (const statement of statements(draft, order, changing)) yield `${statement};\n`;
    }
    if (order.reasons.some(Boolean)) yield `\n${comment('Not mended:')}`;
    for (const [change, reason] of order.reasons.entries()) {
      if (!reason) continue;
      const { part, action, copies } = present(draft.groups[change]);
      const times = copies > 1 ? ` (${copies} copies)` : '';
      yield comment(`${part.target.table.name}, ${action} of ${draft.label(change)}${times}: ${reason}.`);
    }
  }
  let piece = '';
  for (const line of lines()) {
    piece += line;
    if (piece.length < pieceLength) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

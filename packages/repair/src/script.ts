import type { Sql } from '@dq/core';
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
    const { part } = draft.groupOf(change);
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

const ended = (statement: string): string => `${statement};\n`;

/** `changing` are the parts that have a change to make. */
export function* transaction(
  draft: Draft,
  { rounds }: Schedule,
  changing: Part[],
): Generator<string | Buffer> {
  if (changing.length === 0) return;
  const ofParts = (of: (part: Part) => Sql[] | undefined): string[] => [
    ...new Set(changing.flatMap((part) => (of(part) ?? []).map(part.target.render))),
  ];
  yield '\n';
  yield* [...draft.begin, ...ofParts(({ target }) => target.facts.triggers?.stop)].map(ended);
  for (const round of rounds) {
    for (const action of actions) {
      const changes = round.filter((change) => draft.groupOf(change).action === action);
      if (action !== 'insert') yield* draft.statements(changes);
      else for (const statement of insertStatements(draft, changes)) yield ended(statement);
    }
  }
  const restart = ofParts(({ target }) => target.facts.triggers?.restart);
  yield* [...restart, ...ofParts(advanceSequences), 'COMMIT'].map(ended);
}

/** A comment for each row that is not mended, or for its table if the reason is the table's. */
export function* listing(draft: Draft, { reasons }: Schedule): Generator<string> {
  if (reasons.some(Boolean)) yield `\n${comment('Not mended:')}`;
  const named = new Set<Part>();
  for (const [change, reason] of reasons.entries()) {
    if (!reason) continue;
    const { part, action, copies } = draft.groupOf(change);
    const { name } = part.target.table;
    const label = draft.label(change);
    if (label)
      yield comment(`${name}, ${action} of ${label}${copies > 1 ? ` (${copies} copies)` : ''}: ${reason}.`);
    else if (!named.has(part)) yield comment(`${name}, every row: ${reason}.`);
    if (!label) named.add(part);
  }
}

import { appendFileSync, createReadStream } from 'node:fs';
import type { Mendable } from '@dq/check-compare';
import type { Result, Sequence, Table } from '@dq/core';
import { mask } from '@dq/core/check';
import { encodeRows, present, type Scratch } from '@dq/core/support';
import { type Claim, createClaims, unknownReference } from './claims.js';
import type { Inserts, NewRow } from './inserts.js';
import { createNumberList } from './number-list.js';
import { createSpool } from './spool.js';
import { type Change, createSpeller } from './statements.js';
import { type Action, describeTarget, type Target } from './target.js';

/** The changes of one comparison. */
export interface Part {
  /** The id of its result. */
  id: string;
  source: Table;
  target: Target;
  inserts: Inserts;

  /** The furthest value that is written to each identity column. */
  furthest: Map<Sequence, bigint>;
}

/** Changes that are done alike, or refused for one reason. */
export interface Group {
  part: Part;
  action: Action;
  refusal?: string;
  /** The rows that each of its changes stands for. */
  copies: number;
}

/** The changes of one script, before they are in order. */
export interface Draft {
  parts: Part[];
  /** The statements that start the transaction. */
  begin: string[];
  /** The changes are numbered from 0. */
  count(): number;
  groupOf(change: number): Group;
  add(mendable: Mendable, result: Result): Promise<void>;
  /** In the line format, if there are any. */
  claims(): AsyncIterable<Buffer> | undefined;
  /** The key of a change's row, as text for people. Only a row that may have to be listed has one. */
  label(change: number): string | undefined;
  /** The statements of these updates, or of these deletes, in pieces. */
  statements(changes: Uint32Array): Generator<Buffer>;
  newRow(change: number): NewRow;
  close(): void;
}

/** No statement has it. It follows the look-up in a new row's record. */
const separator = '\0';
const noLookUp = '?';
const maxLabelCell = 80;

function labelOf({ key, columns }: Target, { action, row }: Change): string {
  const cells = action === 'insert' ? row.source : row.target;
  const shown = (key.length > 0 ? key : columns).map(({ name, position, redacted }) => {
    const cell = redacted ? mask : (cells[position]?.slice(0, maxLabelCell) ?? null);
    return `${name} = ${JSON.stringify(cell)}`;
  });
  return shown.join(', ');
}

function noteIdentities({ target, furthest }: Part, { action, row, after }: Change): void {
  for (const sequence of target.sequences) {
    const column = target.columns.find(({ stored }) => stored?.name === sequence.column);
    const isWritten = column && (action === 'insert' || row.changed.includes(column.position));
    const cell = isWritten && after?.[column.position];
    if (!cell || !/^-?\d+$/.test(cell)) continue;
    const value = BigInt(cell);
    const known = furthest.get(sequence);
    if (known === undefined || (value - known) * (sequence.state?.step ?? 1n) > 0n)
      furthest.set(sequence, value);
  }
}

export function createDraft(scratch: Scratch): Draft {
  // Each action has a spool of its own, because the script reads them one action at a time.
  const spools = {
    delete: createSpool(scratch.path()),
    update: createSpool(scratch.path()),
    insert: createSpool(scratch.path()),
  };
  const labels = createSpool(scratch.path());
  const records = createNumberList();
  const groups: Group[] = [];
  const groupNumbers = createNumberList();
  const groupOf = (change: number): Group => present(groups[groupNumbers.at(change)]);
  const parts: Part[] = [];
  const begin: string[] = [];
  let claimsFile: string | undefined;

  async function addRows(
    part: Part,
    mendable: Mendable,
    spell: ReturnType<typeof createSpeller>['spell'],
  ): Promise<void> {
    const pending: Claim[] = [];
    const claims = createClaims(part.target, (claim) => pending.push(claim));
    async function saveClaims(last: boolean): Promise<void> {
      await claims.lookUp(last);
      if (pending.length === 0) return;
      claimsFile ??= scratch.path();
      appendFileSync(claimsFile, encodeRows(pending.splice(0)));
    }
    const known = new Map<string, number>();
    const mayBeListed = !claims.isIdle || part.target.key.length === 0;
    function store(change: Change, copies: number, record: string): number {
      const { action, refusal } = change;
      const id = refusal || copies > 1 ? `${action} ${copies} ${refusal}` : action;
      if (!known.has(id)) known.set(id, groups.push({ part, action, refusal, copies }) - 1);
      labels.add(refusal || mayBeListed ? labelOf(part.target, change) : '');
      records.add(spools[action].add(record));
      return groupNumbers.add(present(known.get(id)));
    }
    for await (const rows of mendable.rows()) {
      for (const change of await spell(rows)) {
        const { refusal, newRows, statement, row } = change;
        if (refusal) {
          store(change, row.copies, '');
          continue;
        }
        noteIdentities(part, change);
        if (statement) claims.add(change, store(change, row.copies, `${statement};\n`), row.copies);
        for (const { lookUp = noLookUp, values } of newRows ?? [])
          claims.add(change, store(change, 1, lookUp + separator + values), 1);
      }
      await saveClaims(false);
    }
    await saveClaims(true);
  }

  /** Neighbours in a spool are copied together. */
  function* statements(changes: Uint32Array): Generator<Buffer> {
    const recordAt = (i: number): number => records.at(present(changes[i]));
    for (let start = 0, end = 1; start < changes.length; start = end++) {
      while (end < changes.length && recordAt(end) === recordAt(end - 1) + 1) end++;
      const { action } = groupOf(present(changes[start]));
      yield* spools[action].bytes(recordAt(start), recordAt(end - 1) + 1);
    }
  }

  return {
    parts,
    begin,
    count: groupNumbers.count,
    groupOf,
    async add(mendable, { id }) {
      const target = await describeTarget(mendable);
      const unknown = unknownReference(target);
      if (unknown)
        target.refusals.delete ??= `other rows may refer to it by ${unknown}, which is not compared`;
      const { inserts, spell } = createSpeller(target);

      const part = { id, source: mendable.tables.source, target, inserts, furthest: new Map() };
      if (parts.push(part) === 1)
        begin.push(...(await target.repair.begin(target.table.database)).map(target.render));
      const { obstacle } = target.facts;
      if (!obstacle) return addRows(part, mendable, spell);
      const { changed, only } = mendable.counts;
      labels.add('');
      records.add(spools.update.add(''));
      const copies = changed + only.source + only.target;
      groupNumbers.add(groups.push({ part, action: 'update', refusal: obstacle, copies }) - 1);
    },
    claims: () => (claimsFile ? createReadStream(claimsFile) : undefined),
    label: (change) => labels.read(change) || undefined,
    statements,
    newRow(change) {
      const [lookUp, values = ''] = spools.insert.read(records.at(change)).split(separator);
      return { values, lookUp: lookUp === noLookUp ? undefined : lookUp };
    },
    close() {
      for (const spool of [labels, ...Object.values(spools)]) spool.close();
    },
  };
}

import { appendFileSync, createReadStream } from 'node:fs';
import type { Mendable } from '@dq/check-compare';
import type { Result, Sequence, Table } from '@dq/core';
import { mask } from '@dq/core/check';
import { encodeRows, present, type Scratch } from '@dq/core/support';
import { type Claim, createClaims, unknownReference } from './claims.js';
import type { Inserts, NewRow } from './inserts.js';
import { createSpool } from './spool.js';
import { type Change, createSpeller } from './statements.js';
import { type Action, actions, describeTarget, type Target } from './target.js';

/** The changes of one comparison. */
export interface Part {
  /** The id of its result. */
  id: string;
  source: Table;
  target: Target;
  inserts: Inserts;
  /** A keyless table's rows have columns that a delete and an insert would not carry over. */
  losesColumns: boolean;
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
  /** By a change's number. */
  groups: Group[];
  add(mendable: Mendable, result: Result): Promise<void>;
  /** In the line format, if there are any. */
  claims(): AsyncIterable<Buffer> | undefined;
  /** The key of a change's row, as text for people. */
  label(change: number): string;
  statement(change: number): string;
  newRow(change: number): NewRow;
  close(): void;
}

/** No literal has it, since a script's are on one line. It parts a record's label, look-up and SQL. */
const separator = '\r';
const noLookUp = '?';
const maxLabelCell = 80;

function labelOf({ key, columns }: Target, { action, row }: Change): string {
  const cells = action === 'insert' ? row.source : row.target;
  const shown = (key.length > 0 ? key : columns).map(({ name, position, redacted }) => {
    const cell = redacted ? mask : (cells[position]?.slice(0, maxLabelCell) ?? null);
    return `${name.replaceAll(separator, ' ')} = ${JSON.stringify(cell)}`;
  });
  return shown.join(', ');
}

function noteIdentities({ target, furthest }: Part, { after }: Change): void {
  for (const sequence of target.sequences) {
    const column = target.columns.find(({ stored }) => stored?.name === sequence.column);
    const cell = column && after?.[column.position];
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
  const records: number[] = [];
  const groups: Group[] = [];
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
    const known = new Map<string, Group>();
    function store(change: Change, copies: number, lookUp: string, text: string): number {
      const { action, refusal } = change;
      const id = refusal || copies > 1 ? `${action} ${copies} ${refusal}` : action;
      const group = known.get(id) ?? { part, action, refusal, copies };
      known.set(id, group);
      records.push(spools[action].add(labelOf(part.target, change) + separator + lookUp + separator + text));
      return groups.push(group) - 1;
    }
    for await (const rows of mendable.rows()) {
      for (const change of await spell(rows)) {
        const { refusal, newRows, statement = '', row } = change;
        if (refusal) {
          store(change, row.copies, '', '');
          continue;
        }
        noteIdentities(part, change);
        if (!newRows) claims.add(change, store(change, row.copies, '', statement), row.copies);
        for (const { lookUp = noLookUp, values } of newRows ?? [])
          claims.add(change, store(change, 1, lookUp, values), 1);
      }
      await saveClaims(false);
    }
    await saveClaims(true);
  }

  function read(change: number): [label: string, lookUp: string, text: string] {
    const record = spools[present(groups[change]).action].read(present(records[change]));
    const first = record.indexOf(separator);
    const second = record.indexOf(separator, first + 1);
    return [record.slice(0, first), record.slice(first + 1, second), record.slice(second + 1)];
  }

  return {
    parts,
    begin,
    groups,
    async add(mendable, { id }) {
      const target = await describeTarget(mendable);
      const unknown = unknownReference(target);
      if (unknown)
        target.refusals.delete ??= `other rows may refer to it by ${unknown}, which is not compared`;
      const { inserts, spell } = createSpeller(target);
      const losesColumns = mendable.uncompared.target.length > 0;
      const part = { id, source: mendable.tables.source, target, inserts, losesColumns, furthest: new Map() };
      if (parts.push(part) === 1)
        begin.push(...(await target.repair.begin(target.table.database)).map(target.render));
      await addRows(part, mendable, spell);
    },
    claims: () => (claimsFile ? createReadStream(claimsFile) : undefined),
    label: (change) => read(change)[0],
    statement: (change) => read(change)[2],
    newRow(change) {
      const [, lookUp, values] = read(change);
      return { values, lookUp: lookUp === noLookUp ? undefined : lookUp };
    },
    close() {
      for (const action of actions) spools[action].close();
    },
  };
}

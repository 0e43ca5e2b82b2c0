import { namesNote, type ScopeNote, type Table } from '@dq/core';
import { shorten } from '@dq/core/support';
import type { Both } from '@dq/equality';
import { isOneTable } from './itself.js';
import type { Calculated, Pairing } from './pairing.js';

// Every comparison words its notes here, since a run merges only notes that are identical.

type Named = { name: string };

const maxExpressionLength = 200;

/** A leniency that the user asked for, or none if it is not `inForce`. */
export const leniencyNote = (inForce: boolean, name: string, text: string): ScopeNote[] =>
  inForce ? [{ kind: 'leniency', name, text }] : [];

/** A leniency that nobody asked for, or none if it did not apply. */
export const defaultNote = (applied: boolean, name: string, text: string): ScopeNote[] =>
  applied ? [{ kind: 'leniency', name, default: true, text }] : [];

export const oneTableNote = (tables: Both<Table>): ScopeNote[] =>
  isOneTable(tables) ? [{ kind: 'reading', text: 'both sides are read from one table' }] : [];

/** What `exclude` did, and which of the `compared` columns have another name in the target. */
export function namingNotes(pairing: Pairing<Named>, compared: Both<Named>[] = pairing.pairs): ScopeNote[] {
  const unlike = compared.filter(({ source, target }) => source.name !== target.name);
  const isRenamed = ({ source }: Both<Named>): boolean => pairing.renamed.includes(source.name);
  const spell = ({ source, target }: Both<Named>): string => `${source.name} → ${target.name}`;
  return [
    ...namesNote('left_out', 'column', pairing.excluded),
    ...namesNote('unmatched', 'column', pairing.unmatched, 'exclude matched nothing'),
    ...namesNote('renamed', 'column', unlike.filter(isRenamed).map(spell)),
    ...namesNote('paired', 'column', unlike.filter((pair) => !isRenamed(pair)).map(spell)),
  ];
}

/** The columns of either side that a check passed over, besides the excluded ones. `faults` fail it instead. */
export function uncoveredNote(
  { pairs, only }: Pairing<Named>,
  covered: Named[],
  faults: Both<Named[]>,
  reason: string,
): ScopeNote[] {
  const seen = new Set([...covered, ...faults.source, ...faults.target].map(({ name }) => name));
  const names = [...pairs, ...only.source, ...only.target].map(({ name }) => name);
  return namesNote(
    'left_out',
    'column',
    names.filter((name) => !seen.has(name)),
    reason,
  );
}

const shown = (expression: string): string =>
  shorten(expression.replace(/\s+/g, ' ').trim(), maxExpressionLength);

export function calculatedNotes(calculated: Calculated): ScopeNote[] {
  return Object.entries(calculated).map(([name, { source, target }]) => {
    const each = [source && `${shown(source)} in the source`, target && `${shown(target)} in the target`];
    const how = source && source === target ? shown(source) : each.filter(Boolean).join(' and ');
    const text = `column ${name} calculated as ${how}`;
    return { kind: 'calculated', object: 'column', names: [name], text };
  });
}

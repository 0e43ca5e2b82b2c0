import { defaultNote, named, type Side } from '@dq/check-compare';
import type { CheckContext, Task } from '@dq/core';
import { parseTableName, plural } from '@dq/core/support';
import { type Fate, found, lost, outcomeOf } from './losses.js';
import type { RoutinesOptions } from './options.js';
import { openSides, structureOf } from './sides.js';

/** They have no columns to pair them by. */
const byName = (object: string, source: string[], target: string[]): Fate[] =>
  [...new Set(source)].map((name) =>
    named(target, name, (own) => [own]).length ? found : lost('warn', object, name),
  );

export async function planRoutines({ schema }: RoutinesOptions, context: CheckContext): Promise<Task> {
  const { tables } = await openSides({ exclude: [], rename: {} }, context);
  const structures = { source: structureOf(tables.source), target: structureOf(tables.target) };
  const read = (side: Side) => structures[side].standalone(schema && parseTableName(schema[side]));
  return {
    async judge() {
      const [source, target] = await Promise.all([read('source'), read('target')]);
      const fates = byName('sequence', source.sequences, target.sequences);
      if (source.routines === 'hidden')
        fates.push({
          unjudged: 'routines and sequences',
          reason: "the source's account may not see them all",
        });
      else if (source.routines.length > 0 && structures.target.lacks.includes('routines'))
        fates.push({ unjudged: 'routines', reason: 'the target has no such thing' });
      else
        fates.push(
          ...byName('routine', source.routines, target.routines === 'hidden' ? [] : target.routines),
        );
      const passed = (count: number): string =>
        count
          ? `The target's database has the source's ${plural(count, 'routine or sequence', 'routines and sequences')}.`
          : "The source's database has no routine, and no sequence of its own.";
      const note = 'routines, and sequences that fill no column, are paired by name alone';
      const outcome = outcomeOf(fates, passed, defaultNote(fates.includes(found), 'routines', note));
      return { ...outcome, brief: { ...outcome.brief, about: 'database' } };
    },
  };
}

import { type Sql, sql, type TableInfo } from '@dq/core';
import type { Member } from '@dq/core/connector';
import { memoize } from '@dq/core/support';
import { withEpochAdvice, withNotation } from './notations.js';
import { type ReadContext, unlessMarker } from './relation.js';
import { typingNotes } from './scope.js';
import { interpretWithAdvice, readBooleans } from './typing/interpret.js';
import { createSurveyor } from './typing/surveyor.js';

/** Reads the members of a table's JSON and struct columns by the same options and rules as its columns. */
export function createMemberReader(
  { from, scope }: Pick<TableInfo, 'from' | 'scope'>,
  context: ReadContext,
): (member: Member) => Member {
  const { options } = context;
  const rows = sql`FROM ${from}`;
  const cells = new Map<string, Sql>();
  const surveyor = createSurveyor((name) => cells.get(name) ?? sql`NULL`, rows, context);
  return (stored) => {
    const markers = stored.type.untyped ? options.null_values : undefined;
    const member = withNotation(
      markers?.length ? { ...stored, sql: unlessMarker(stored.sql, markers) } : stored,
      options,
    );
    const { name, type, sql: cell } = member;
    if (!type.untyped) return withEpochAdvice(member);
    cells.set(name, cell);
    const surveyed = memoize(async () => {
      const column = {
        name,
        cell,
        survey: await surveyor.survey(name),
        options,
        commaMayMarkDecimals: false,
      };
      scope?.push(...typingNotes([column]));
      return column;
    });
    return {
      ...member,
      interpret: async (as) =>
        as === 'boolean'
          ? readBooleans(cell)
          : interpretWithAdvice(await surveyed(name), as, { cell, rows }, context),
    };
  };
}

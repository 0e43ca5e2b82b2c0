import { type Both, defaultNote } from '@dq/check-compare';
import type {
  CheckConstraint,
  CheckContext,
  ColumnFill,
  StructureKind,
  TableStructure,
  Task,
  Trigger,
} from '@dq/core';
import { plural } from '@dq/core/support';
import { type Expression, readExpression } from './expressions.js';
import { fateOfForeignKey } from './foreign-keys.js';
import { fateOfIndex, shapeOf } from './indexes.js';
import { type Fate, found, lost, outcomeOf } from './losses.js';
import type { StructureOptions } from './options.js';
import { openSides, type Sides, structureOf } from './sides.js';

const kindNames = {
  indexes: 'keys and indexes',
  foreignKeys: 'foreign keys',
  fills: 'defaults',
  checks: 'checks',
  triggers: 'triggers',
};

const isEnforced = ({ enforced }: { enforced: boolean }): boolean => enforced;
const excluded = (object: string): Fate => ({ unjudged: object, reason: 'on an excluded column' });

/** Judges one kind, unless an account cannot see it. */
async function judgeKind<Kind extends keyof typeof kindNames & StructureKind>(
  kind: Kind,
  { tables }: Sides,
  judge: (lists: Both<TableStructure[Kind][]>) => (Fate | Promise<Fate>)[],
): Promise<Fate[]> {
  const [source, target] = await Promise.all([
    structureOf(tables.source).read(kind, tables.source.name),
    structureOf(tables.target).read(kind, tables.target.name),
  ]);
  if (source === 'hidden')
    return [{ unjudged: kindNames[kind], reason: "the source's account may not see them" }];
  if (source.length === 0) return [];
  if (target === 'hidden') return [lost('warn', 'list of', kindNames[kind], 'hidden from this account')];
  if (structureOf(tables.target).lacks.some((feature) => feature === kind))
    return [{ unjudged: kindNames[kind], reason: 'the target has no such thing' }];
  return Promise.all(judge({ source, target }));
}

function fateOfFill({ column, kind, implicit }: ColumnFill, targets: ColumnFill[], sides: Sides): Fate {
  const object = kind === 'generated' ? 'generated column' : kind.replace(' always', '');
  if (sides.isExcluded(column)) return excluded(`${object} (${column})`);
  const target = targets.find((fill) => fill.column === sides.counterpart(column));
  const kept =
    kind === 'default' ? target !== undefined : target?.kind.startsWith(kind.replace(' always', ''));
  return kept ? found : lost(object === 'identity' && !implicit ? 'fail' : 'warn', object, `(${column})`);
}

/** Gives each of the source's objects one of the target's with the same `key`, and none twice. */
function pairOff<T>({ source, target }: Both<[T, string][]>, missing: (item: T) => Fate): Fate[] {
  const free = target.map(([, key]) => key);
  return source.map(([item, key]) => {
    const place = free.indexOf(key);
    if (place >= 0) free.splice(place, 1);
    return place >= 0 ? found : missing(item);
  });
}

function fatesOfTriggers(lists: Both<Trigger[]>): Fate[] {
  const keyed = (triggers: Trigger[]) =>
    triggers.filter(isEnforced).map((each): [Trigger, string] => [each, each.event]);
  return pairOff({ source: keyed(lists.source), target: keyed(lists.target) }, ({ name, event }) =>
    lost('warn', 'trigger', `${name} (${event})`),
  );
}

function fatesOfChecks(
  lists: Both<CheckConstraint[]>,
  read: Both<(sql: string) => Expression>,
  sides: Sides,
): Fate[] {
  const keyed = (side: keyof typeof read) =>
    lists[side]
      .filter(isEnforced)
      .map((each): [CheckConstraint, string] => [each, read[side](each.expression).columns.join('\0')]);
  return pairOff({ source: keyed('source'), target: keyed('target') }, ({ name, expression }) =>
    read.source(expression).columns.some(sides.isExcluded)
      ? excluded(`check ${name}`)
      : lost('warn', 'check', name),
  );
}

async function judgeAll(sides: Sides, options: StructureOptions): Promise<Fate[]> {
  const { tables, counterpart, isExcluded } = sides;
  const names = { source: (column: string): string => counterpart(column) ?? column, target: String };
  const read = {
    source: (sql: string): Expression => readExpression(sql, tables.source, names.source),
    target: (sql: string): Expression => readExpression(sql, tables.target, names.target),
  };
  const sameEngine = tables.source.database.type === tables.target.database.type;
  const fates = await Promise.all([
    judgeKind('indexes', sides, ({ source, target }) => {
      const targets = target.map((index) => shapeOf(index, names.target, read.target));
      return source.filter(isEnforced).map((index) => {
        const shape = shapeOf(index, names.source, read.source);
        if (shape.columns.some(isExcluded)) return excluded(`key or index ${shape.label}`);
        return fateOfIndex(shape, targets, structureOf(tables.target).lacks, sameEngine);
      });
    }),
    judgeKind('foreignKeys', sides, ({ source, target }) =>
      source
        .filter(isEnforced)
        .map((key) =>
          key.columns.some(isExcluded)
            ? excluded(`foreign key (${key.columns.join(', ')})`)
            : fateOfForeignKey(key, target, sides, options),
        ),
    ),
    judgeKind('fills', sides, ({ source, target }) => source.map((fill) => fateOfFill(fill, target, sides))),
    judgeKind('checks', sides, (lists) => fatesOfChecks(lists, read, sides)),
    judgeKind('triggers', sides, fatesOfTriggers),
  ]);
  return fates.flat();
}

const bodiesNote = defaultNote(
  true,
  'structure',
  "the SQL of defaults, checks and triggers is not compared, nor foreign keys' actions",
);

export async function planStructure(options: StructureOptions, context: CheckContext): Promise<Task> {
  const sides = await openSides(options, context);
  const passed = (count: number): string =>
    count
      ? `The target has the source's ${plural(count, 'key, index or rule', 'keys, indexes and rules')}.`
      : 'The source declares no key, index or rule.';
  return {
    judge: async () => outcomeOf(await judgeAll(sides, options), passed, [...sides.scope, ...bodiesNote]),
  };
}

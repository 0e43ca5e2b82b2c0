import type { Result } from '../contracts/result.js';
import type { SuiteCheck, SuiteTable } from '../suite/types.js';
import { groupBy } from '../support/lists.js';
import { shorten, toJson } from '../support/text.js';

/** A result, and what the suite says of it. */
interface Checked {
  result: Result;
  table: SuiteTable;
  check: SuiteCheck;
}

type Trait = (checked: Checked) => string;

const maxTraitLength = 60;

const spell = (value: unknown): string => (typeof value === 'string' ? value : toJson(value));
const phrase = (word: string, value: unknown): string =>
  value === undefined ? '' : `${word} ${spell(value)}`.replace(/\s+/g, ' ');

const tableTraits: Trait[] = [
  ({ table }) => phrase('on', table.connection),
  ({ table }) => phrase('from', table.query),
];

const filterTrait: Trait = ({ table }) => phrase('where', table.where?.join(' AND '));

const checkTraits: Trait[] = [
  ({ check }) => phrase('against', check.target?.connection),
  ({ check }) => phrase('target', check.target?.query),
  ({ check }) => phrase('target where', check.target?.where?.join(' AND ')),
  ({ check }) => phrase('if', check.condition),
  ({ result }) => result.time_filter ?? '',
];

function optionTraits(group: Checked[]): Trait[] {
  const keys = new Set(group.flatMap(({ check }) => Object.keys(check.options ?? {})));
  // As parsed, thresholds are not fit to show.
  keys.delete('threshold');
  keys.delete('warn_threshold');
  return [...keys].map(
    (key) =>
      ({ check }) =>
        phrase(key, Reflect.get(Object(check.options), key)),
  );
}

function append(result: Result, text: string): void {
  const short = shorten(text, maxTraitLength);
  if (short) result.qualifier = result.qualifier ? `${result.qualifier}, ${short}` : short;
}

/** Adds each trait in which the group's members differ. */
function tellApart(group: Checked[], traits: Trait[]): void {
  for (const trait of traits.filter((each) => new Set(group.map(each)).size > 1)) {
    for (const member of group) append(member.result, trait(member));
  }
}

/** Gives a `qualifier` to results that a report would otherwise show alike. */
export function addQualifiers(tables: SuiteTable[], results: Result[]): void {
  const byId = new Map(results.map((result) => [result.id, result]));
  const all = tables.flatMap((table) =>
    table.checks.flatMap((check) => {
      const result = byId.get(check.id);
      return result ? { result, table, check } : [];
    }),
  );
  const lookAlikes = (keyOf: (result: Result) => unknown): Checked[][] =>
    [...groupBy(all, ({ result }) => JSON.stringify(keyOf(result))).values()].filter(
      (group) => group.length > 1,
    );
  const line = ({ table, target, qualifier, name }: Result): unknown => [
    table,
    target?.table ?? table,
    qualifier,
    name,
  ];
  for (const { result } of all) result.qualifier = undefined;
  const namesakes = lookAlikes(({ table }) => table);
  for (const group of namesakes) tellApart(group, tableTraits);
  for (const { result } of all) result.table_qualifier = result.qualifier;
  for (const group of namesakes) tellApart(group, [filterTrait]);
  for (const group of lookAlikes(line)) tellApart(group, checkTraits);
  for (const group of lookAlikes(line)) tellApart(group, optionTraits(group));
  for (const group of lookAlikes(line))
    tellApart(group, [({ result }) => phrase('threshold', result.threshold ?? undefined)]);
  for (const group of lookAlikes(line))
    for (const [i, { result }] of group.entries()) append(result, `#${i + 1}`);
}

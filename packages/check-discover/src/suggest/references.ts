import type { Column, Database, Table } from '@dq/core';
import { formatTableName, parseTableName } from '@dq/core/support';
import { entityOf, isIdName, isOwnId, namedWith, snakeCase } from '../common/names.js';
import { readCounts, sumOfCounts } from '../common/rows.js';
import { type ColumnSurvey, shortText } from '../profile/survey.js';
import { onColumn, type Suggestion } from './suggestion.js';

const pointsToOwnTable = namedWith('^(?:parent|manager|supervisor|reports_to|previous|next)');

/** A name without its separators, or a prefix such as the `o_` that marks each column of `orders`. */
const stem = (name: string): string =>
  snakeCase(name)
    .replace(/^[a-z]{1,2}_(?=[a-z]+key$)/, '')
    .replaceAll('_', '');

/** The column by which other tables would refer to this one. */
function handleOf(table: Table): Column | undefined {
  const [only, second] = table.key?.columns ?? [];
  if (only !== undefined) return second === undefined ? table.column(only) : undefined;
  const [first] = table.columns;
  return (
    table.columns.find(({ name }) => isOwnId(name, table.name)) ??
    (first && isIdName(first.name) ? first : undefined)
  );
}

/** Whether `customer_id`, `billing_customer_id` or `customer` is named after `customers`. */
function namesTable(column: string, table: string): boolean {
  const subject = snakeCase(column).replace(/_?(id|key|code|no|number|uuid|sku|fk|ref)$/, '');
  const entity = entityOf(table);
  return entity !== '' && (`_${subject}`.endsWith(`_${entity}`) || subject === entity.replaceAll('_', ''));
}

/** A table that others may refer to, and the column by which they would. */
interface Parent {
  table: Table;
  handle: Column;
}

const maxCodes = 20_000;
/** With more tables than this, reading the start of each costs too much. */
const maxLookups = 50;

const codesByDatabase = new WeakMap<Database, Map<string, Promise<Set<string>>>>();

/** The first values of a parent's column, or none if they repeat. Each is read once for a run. */
function codesOf({ table, handle }: Parent): Promise<Set<string>> {
  const known = codesByDatabase.get(table.database) ?? new Map<string, Promise<Set<string>>>();
  codesByDatabase.set(table.database, known);
  const read = async (): Promise<Set<string>> => {
    const {
      rows,
      counts: [counts],
    } = await readCounts(table, [shortText(table, handle)], maxCodes);
    return new Set(counts?.size === rows ? counts.keys() : []);
  };
  // A table that the account may not read is no parent.
  const codes = known.get(table.name) ?? read().catch(() => new Set<string>());
  known.set(table.name, codes);
  return codes;
}

/** A table that starts with a unique column of the same name, or one that holds the column's codes. */
async function parentByValues(column: ColumnSurvey, others: Table[]): Promise<Parent | undefined> {
  const { stored, typed, counts } = column;
  // Numbers are found in any column that counts up.
  const hasCodes = typed.type.kind === 'text' && counts.size >= 3 && (column.lengths?.max ?? 0) <= 12;
  const mayLookUp = hasCodes && others.length <= maxLookups;
  for (const table of others) {
    const handle = handleOf(table) ?? (table.key ? undefined : table.columns[0]);
    if (!handle) continue;
    const sameName = stem(handle.name) === stem(stored.name) && typed.type.kind === 'text';
    if (!sameName && (!mayLookUp || table.database.warehouse || handle.type.kind !== 'text')) continue;
    const codes = await codesOf({ table, handle });
    const found = [...counts].reduce((sum, [value, count]) => sum + (codes.has(value) ? count : 0), 0);
    if (sameName ? codes.size > 0 : found >= sumOfCounts(counts) * 0.95) return { table, handle };
  }
  return undefined;
}

async function declaredReferences(table: Table): Promise<Suggestion[]> {
  const keys = await table.database.structure?.read('foreignKeys', table.name);
  const inOwnSchema = parseTableName(table.name).length === 1;
  return (keys === undefined || keys === 'hidden' ? [] : keys).map(({ columns, references }) => {
    const parent = formatTableName(references.table.slice(inOwnSchema && references.sameSchema ? -1 : 0));
    return {
      check: { type: 'references', columns, target: { table: parent }, target_columns: references.columns },
      reason: `This is a declared foreign key to ${parent}.`,
    };
  });
}

async function tablesBeside(table: Table): Promise<Table[]> {
  const { database } = table;
  const schema = parseTableName(table.name).slice(0, -1);
  const entries = await database.listTables(schema.length > 0 ? schema : undefined);
  const opened = await Promise.allSettled(
    entries.filter(({ view }) => !view).map(({ name }) => database.open({ table: formatTableName(name) })),
  );
  return opened.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
}

/** Declared references, and those that names or values suggest. Only running them shows which hold. */
export async function suggestReferences(
  table: Table,
  columns: ColumnSurvey[],
  key: string[],
): Promise<Suggestion[]> {
  if (table.name === 'query') return [];
  const suggestions = await declaredReferences(table);
  const declared = suggestions.flatMap(({ check }) => check.columns);
  const children = columns.filter(
    ({ stored, present }) =>
      present > 0 &&
      ['integer', 'decimal', 'text', 'uuid'].includes(stored.type.kind) &&
      !isOwnId(stored.name, table.name) &&
      !declared.includes(stored.name),
  );
  if (children.length === 0) return suggestions;
  const { dialect } = table.database;
  const ownFrom = table.from.render(dialect);
  const isSelf = (other: Table): boolean =>
    other.name.toLowerCase() === table.name.toLowerCase() || other.from.render(dialect) === ownFrom;
  const tables = await tablesBeside(table);
  const others = tables.filter((other) => !isSelf(other));
  const parents = tables.flatMap((other): Parent[] => {
    const handle = handleOf(other);
    return handle ? [{ table: other, handle }] : [];
  });

  for (const column of children) {
    const { name } = column.stored;
    const isKey = key.length === 1 && key[0] === name;
    const isNamedAfter = ({ table: other }: Parent): boolean =>
      isSelf(other) ? pointsToOwnTable(name) : namesTable(name, other.name);
    const sharesId = ({ table: other, handle }: Parent): boolean =>
      !isKey && !isSelf(other) && isIdName(name) && stem(handle.name) === stem(name);
    const found =
      parents.find(isNamedAfter) ??
      parents.find(sharesId) ??
      (isKey ? undefined : await parentByValues(column, others));
    if (!found) continue;
    const options = { target: { table: found.table.name }, target_columns: [found.handle.name] };
    const reason = `The values are found in ${found.table.name}.${found.handle.name}.`;
    suggestions.push(onColumn('references', column, options, reason));
  }
  return suggestions;
}

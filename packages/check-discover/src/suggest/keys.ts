import { type CheckContext, DqError, type Table } from '@dq/core';
import { mayLieInExpression, plural } from '@dq/core/support';
import { isIdName, isMeasureName, isOwnId, namedWith } from '../common/names.js';
import { searchKeys } from '../keys/search.js';
import { findSmallKey } from '../keys/small-key.js';
import type { ColumnSurvey, Survey } from '../profile/survey.js';
import { minValues, onColumn, type Suggestion } from './suggestion.js';

const maxSearched = 12;
const maxKeySize = 5;
/** A combination that would repeat this often if its columns were unrelated is not unique by luck. */
const convincingRepeats = 5;

/** Whether a column says which thing a row is about, and not how much of it. */
function isDimension({ stored, typed, classification, distinct }: ColumnSurvey): boolean {
  if (!['integer', 'text', 'uuid', 'date', 'timestamp'].includes(typed.type.kind)) return false;
  if (classification.class === 'identifier' && classification.by === 'rules') return true;
  return distinct > 1 && classification.class !== 'free_text' && !isMeasureName(stored.name);
}

/** The smallest key that `keyfinder` finds. Of several, it is the one that ends furthest to the left. */
async function searchedKey(context: CheckContext, columns: ColumnSurvey[]): Promise<string[]> {
  const searched = columns
    .filter(isDimension)
    .slice(0, maxSearched)
    .map(({ stored }) => stored);
  if (searched.length === 0) return [];
  try {
    const { keys } = await searchKeys(context, searched, { max_size: maxKeySize, all: false, force: false });
    const end = (key: typeof searched): number => Math.max(...key.map((column) => searched.indexOf(column)));
    const [best = []] = keys.sort((a, b) => end(a) - end(b));
    return best.map(({ name }) => name);
  } catch (error) {
    context.signal.throwIfAborted();
    // The search refuses one that would be too long.
    if (error instanceof DqError && mayLieInExpression(error)) return [];
    throw error;
  }
}

export interface Key {
  columns: string[];
  /** Set where the rows may differ in these columns only by chance. */
  byChance?: boolean;
}

export async function findKey(
  { rows, columns }: Survey,
  oneLoad: boolean,
  context: CheckContext,
): Promise<Key> {
  const { table, signal } = context;
  if (table.key) return table.key;
  const complete = columns.filter(({ present }) => present === rows);
  // The trial reads the whole table, so an ID that the sample does not repeat needs no scan here.
  const id = complete.find(({ stored, distinct }) => isOwnId(stored.name, table.name) && distinct === rows);
  if (id) return { columns: [id.stored.name] };
  const names = complete.filter(isDimension).map(({ stored }) => stored.name);
  const small = await findSmallKey(table, { columns: names, signal });
  if (small) return { columns: small, byChance: oneLoad && rows >= minValues && !small.every(isIdName) };
  if (rows < minValues) return { columns: [] };
  const found = await searchedKey(context, complete);
  const combinations = complete
    .filter(({ stored }) => found.includes(stored.name))
    .reduce((product, { distinct }) => product * distinct, 1);
  return {
    columns: found,
    byChance: oneLoad || found.length === 1 || rows ** 2 / 2 / combinations < convincingRepeats,
  };
}

function identity(table: Table, { rows, columns }: Survey, key: Key, oneLoad: boolean): Suggestion[] {
  const uniqueness = (names: string[]): Suggestion['check'] => ({
    type: names.length > 1 ? 'unique_together' : 'unique',
    columns: names,
  });
  if (key.columns.length > 0 && !key.byChance) {
    const reason = table.key
      ? 'This is the declared key.'
      : `This identifies each of the ${plural(rows, 'row')}.`;
    return [{ check: uniqueness(key.columns), reason }];
  }
  const comparable = columns.filter(
    ({ stored }) => !['json', 'nested', 'other', 'binary'].includes(stored.type.kind),
  );
  const names =
    key.byChance && key.columns.length > 0 ? key.columns : comparable.map(({ stored }) => stored.name);
  if (rows < minValues || names.length === 0) return [];
  const reason = 'Rows hardly repeat in these columns, and many repeats would mean a load that ran twice.';
  return [{ check: { ...uniqueness(names), threshold: oneLoad ? '10%' : '1%' }, reason }];
}

/** Such columns are unique by design. A foreign key or an amount can be so by chance. */
const isHandle = namedWith('^(?:e_?mail|email_address|user_?name|login|slug|sku|uuid|guid|isbn)$');

export function suggestKeys(table: Table, survey: Survey, key: Key, oneLoad: boolean): Suggestion[] {
  const others = survey.columns
    .filter(
      ({ stored, present, distinct }) => isHandle(stored.name) && present >= 100 && distinct === present,
    )
    .filter(({ stored }) => key.columns.length !== 1 || key.columns[0] !== stored.name)
    .map((column) => onColumn('unique', column, {}, `None of ${plural(column.present, 'value')} repeats.`));
  return [...identity(table, survey, key, oneLoad), ...others];
}

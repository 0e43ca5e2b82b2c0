import type { Json } from '@dq/core';
import { plural } from '@dq/core/support';
import { named } from '../classes/vocabulary.js';
import { namedWith, snakeCase } from '../common/names.js';
import { orderValues } from '../common/order.js';
import { type ColumnSurvey, rowsHolding } from '../profile/survey.js';
import { closeLimit, minValues, type Outlook, onColumn, type Suggestion } from './suggestion.js';

const maxValues = 25;
const maxLength = 60;

/** A value as rare as this may be a slip, and suggests that there are others, not yet seen. */
const rareCount = 4;
const maxRareShare = 0.01;

const isTimeName = namedWith(
  'year yr quarter month week weekday day hour minute date period season version batch',
);
const saysNothing = (name: string): boolean =>
  /^(?:[a-z]{0,2}|col|column|field|var)_?\d*$/.test(snakeCase(name));

const mayBeName = (text: string): boolean =>
  /\p{Lu}\p{Ll}{2}|\p{Lo}/u.test(text) && !/^(Yes|True|False)$/.test(text);

/**
 * No list knows every surname, so capitalised words need a column that is named as a category or a thing. Two of
 * them, such as House and Senate, are far more often a choice than people.
 */
function mayBeNames(name: string, values: string[], { by }: ColumnSurvey['classification']): boolean {
  if (saysNothing(name)) return values.some(mayBeName);
  if (by === 'rules' || named.thing(name) || values.length <= 2) return false;
  const names = values.filter((value) => mayBeName(value) && !/\d|(^| )\p{Ll}{4}/u.test(value));
  return names.length >= values.length / 2;
}

function mayBeListed({ stored, typed, classification, counts, present }: ColumnSurvey): boolean {
  const isCategory = ['category', 'country', 'currency'].includes(classification.class);
  // A number with few values, such as of engines, is no category unless its name says so, or it is a flag.
  const isFlag = [...counts.keys()].every((value) => value === '0' || value === '1');
  const isCoded =
    typed.type.kind === 'integer' && (classification.by === 'rules' || (isFlag && counts.size === 2));
  if (!isCategory || !(typed.type.kind === 'text' || isCoded) || present < minValues) return false;
  const values = [...counts.keys()];
  if (values.some((value) => value.length > maxLength)) return false;
  if (isTimeName(stored.name) && values.some((value) => /\d/.test(value))) return false;
  return !mayBeNames(stored.name, values, classification);
}

/** Where new values were still coming late in the table, more will. Two or three may just have been sorted. */
function isSettled(
  { counts, firstRows }: ColumnSurvey,
  common: string[],
  { sampled, oneLoad }: Outlook,
): boolean {
  if (common.length === 1) return !oneLoad && sampled >= 200;
  const values = [...counts.keys()];
  const early = common.every((value) => (firstRows[values.indexOf(value)] ?? sampled) <= sampled * 0.6);
  return early || common.length <= 3;
}

/** A list of the values of a category, where the data shows that the list is complete. */
export function suggestList(column: ColumnSurvey, outlook: Outlook): Suggestion | undefined {
  const { counts, present, stored } = column;
  if (counts.size === 0 || counts.size > maxValues * 2 || !mayBeListed(column)) return undefined;
  const common = [...counts].filter(([, count]) => count > rareCount).map(([value]) => value);
  const rare = present - rowsHolding(column, common);
  if (common.length > maxValues || rare > (outlook.oneLoad ? 0 : present * maxRareShare)) return undefined;
  if (!isSettled(column, common, outlook)) return undefined;
  const isInteger = stored.type.kind === 'integer';
  const values = orderValues(common, isInteger).map(
    (text): Json => (isInteger && text.length < 15 ? Number(text) : text),
  );
  // Where some values are uncommon, others are likely to be still unseen.
  if (rare === 0 && common.some((value) => rowsHolding(column, [value]) < present * maxRareShare)) {
    const reason = 'Only these values occur, but some are uncommon, so a few others only warn.';
    return onColumn('one_of', column, { values, warn_threshold: 0, threshold: '1%' }, reason);
  }
  if (rare === 0) {
    const reason = `Only ${plural(values.length, 'value occurs', 'values occur')} in ${plural(present, 'row')}, and none is rare.`;
    return onColumn('one_of', column, { values }, reason);
  }
  const threshold = closeLimit(rare, outlook.rows) ?? 0;
  return onColumn('one_of', column, { values, threshold }, 'Nearly all rows have one of these values.');
}

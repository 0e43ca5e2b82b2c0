import { isIdName, isMeasureName, snakeCase } from '../common/names.js';
import { type Classification, type ColumnClass, type ColumnSample, personalClasses } from './classes.js';
import * as is from './patterns.js';
import { isPeople, named } from './vocabulary.js';

/** A column as the rules look at it. */
interface Evidence extends ColumnSample {
  /** Whether at least this share of the values, and at least one, pass a test. */
  mostly(test: is.ValueTest, share?: number): boolean;
  /** Like `mostly`, but true of a column with no values, whose name must then decide. */
  allows(test: is.ValueTest): boolean;
  distinct: number;
  numeric: boolean;
}

function evidenceOf(column: ColumnSample): Evidence {
  const values = column.values.map((value) => value.trim().slice(0, 300)).filter(Boolean);
  const mostly = (test: is.ValueTest, share = 0.8): boolean =>
    values.filter(test).length >= Math.max(1, values.length * share);
  return {
    ...column,
    values,
    mostly,
    allows: (test) => values.length === 0 || mostly(test, 0.6),
    distinct: new Set(values).size,
    numeric: ['integer', 'decimal', 'float'].includes(column.kind) || mostly(is.isNumber, 0.95),
  };
}

type ClassRule = [ColumnClass, (column: Evidence) => boolean];

const isText = ({ kind, numeric }: Evidence): boolean => kind === 'text' && !numeric;
const isProse: is.ValueTest = (value) => value.split(/\s+/).length >= 5;
const repeats = ({ distinct, values }: Evidence): boolean =>
  distinct <= 50 && distinct <= values.length * 0.7;

function namesPeople({ name, table = '' }: Evidence): boolean {
  if (named.personName(name)) return true;
  if (snakeCase(name) === 'name') return isPeople(table);
  return (
    !/user_?name/i.test(name) &&
    (isPeople(name.replace(/_?name$/i, '')) || /_by$|assigned_to/.test(snakeCase(name)))
  );
}

/** In order: the first that fits decides. */
const rules: ClassRule[] = [
  ['uuid', (c) => c.kind === 'uuid' || c.mostly(is.isUuid)],
  ['category', (c) => c.kind === 'boolean'],
  ['ip_address', (c) => c.mostly(is.isAddressOfHost) && !/version/i.test(c.name)],
  ['other', (c) => !['text', 'integer', 'decimal', 'float'].includes(c.kind) || c.mostly(is.isStructured)],
  [
    'email',
    (c) =>
      c.mostly(is.isEmail, 0.6) || (isText(c) && named.email(c.name) && c.allows((v) => v.includes('@'))),
  ],
  ['url', (c) => c.mostly(is.isUrl) || (isText(c) && named.url(c.name) && c.allows(is.isHostPath))],
  ['uuid', (c) => isText(c) && named.uuid(c.name) && c.allows((v) => /^[\da-f]{32}$/i.test(v))],
  ['ip_address', (c) => isText(c) && named.ip(c.name) && c.allows(is.isAddressOfHost)],
  ['date_text', (c) => c.mostly(is.isDateText) || (named.date(c.name) && c.mostly(is.isCompactDate))],
  ['phone', (c) => c.mostly(is.isPhone) || (named.phone(c.name) && c.allows(is.mayBePhone))],
  [
    'postal_code',
    (c) => c.mostly(is.isPostalCode) || (named.postalCode(c.name) && c.allows(is.mayBePostalCode)),
  ],
  ['currency', (c) => isText(c) && named.currency(c.name) && c.allows(is.isCurrency)],
  ['country', (c) => isText(c) && named.country(c.name) && c.allows(is.mayBeName)],
  ['currency', (c) => c.distinct > 1 && c.mostly(is.isCurrency, 0.95)],
  [
    'country',
    (c) => c.distinct > 2 && c.mostly(is.isCountry, 0.95) && !/state|lang|locale|province/i.test(c.name),
  ],
  [
    'address',
    (c) => c.mostly(is.isStreet, 0.6) || (isText(c) && named.address(c.name) && c.allows((v) => / /.test(v))),
  ],
  ['person_name', (c) => isText(c) && namesPeople(c) && c.allows(is.mayBeName)],
  ['person_name', (c) => c.mostly(is.hasGivenName, 0.4) && c.mostly(is.mayBeName) && !c.mostly(isProse, 0.3)],
  ['person_name', (c) => c.mostly(is.hasTitleOrInitial, 0.6)],
  ['category', (c) => named.category(c.name) && repeats(c) && !/(^|_)id$/.test(snakeCase(c.name))],
  [
    'identifier',
    (c) => isIdName(c.name) && !/^(num|number|no)_/.test(snakeCase(c.name)) && c.allows((v) => !/\s/.test(v)),
  ],
  ['amount', (c) => c.mostly(is.isMoney) || (c.numeric && isMeasureName(c.name))],
  ['free_text', (c) => c.mostly(isProse, 0.5) || (isText(c) && named.prose(c.name) && !repeats(c))],
  ['category', (c) => isText(c) && named.category(c.name) && c.distinct <= 50],
];

/** What the shape of the values suggests when nothing settles it. */
function guess(column: Evidence): ColumnClass {
  const { numeric, mostly, distinct, values } = column;
  if (numeric && (column.kind === 'float' || mostly(is.isFraction, 0.3))) return 'amount';
  if (values.length > 0 && repeats(column) && (!numeric || distinct <= 5)) return 'category';
  if (numeric)
    return distinct === values.length && mostly((value) => /^\d{4,}$/.test(value)) ? 'identifier' : 'amount';
  if (mostly(is.isCode)) return 'identifier';
  return mostly((value) => / \p{Ll}/u.test(value), 0.5) ? 'free_text' : 'other';
}

/** Whether many of the different values are such as `Delta Air Lines`, which has the shape of a person's name. */
function listsThings({ values, distinct }: Evidence): boolean {
  return [...new Set(values)].filter(is.namesThing).length >= distinct / 4;
}

/** Values in the shape of a name, an address, a phone number or a postal code, which no other rule explains. */
function looksPersonal(column: Evidence): boolean {
  const { name, table = '', kind, mostly, distinct } = column;
  if (kind !== 'text') return false;
  if (mostly(is.isLocalPhone, 0.6) || mostly(is.isLocalPostalCode)) return true;
  if (mostly((value) => /^\d{5}$/.test(value)) && mostly((value) => value.startsWith('0'), 0)) return true;
  const ofThings = named.thing(name) || (snakeCase(name) === 'name' && named.thing(table));
  const fullNames = mostly(is.isFullName, 0.6) && !listsThings(column);
  return !ofThings && distinct > 1 && (fullNames || mostly(is.hasHouseNumber, 0.6));
}

/** Errs towards yes: a value that is wrongly kept out of a suite costs little. */
function mayBePersonal(column: Evidence, found: ColumnClass, settled: boolean): boolean {
  const { name, values } = column;
  if (personalClasses.includes(found) || named.sensitive(name) || named.personName(name)) return true;
  if (values.some((value) => is.revealsPerson(value) || is.isPhone(value))) return true;
  if (!/version/i.test(name) && column.mostly(is.mentionsHost, 0.2)) return true;
  if (!settled && looksPersonal(column)) return true;
  const contact = [named.email, named.phone, named.address, named.postalCode].some((test) => test(name));
  if (contact && column.kind !== 'boolean' && !named.category(name)) return true;
  const hasSurnames = !named.thing(name) && column.mostly(is.isSurname, 0.2);
  return isText(column) && (namesPeople(column) || column.mostly(is.hasGivenName, 0.2) || hasSurnames);
}

/** Classifies a column by its name, its type and the patterns of its values. */
export function classifyColumn(sample: ColumnSample): Classification {
  const column = evidenceOf(sample);
  const settled = rules.find(([, fits]) => fits(column))?.[0];
  const found = settled ?? guess(column);
  return {
    class: found,
    personal: mayBePersonal(column, found, settled !== undefined),
    by: settled ? 'rules' : 'guess',
  };
}

import { type ColumnInfo, type ColumnType, isExact, type Rows } from '@dq/core';
import { floatText, looksLikeNumber, plainNumber } from '@dq/core/support';
import type { Getter } from './batches.js';
import type { ResultSet } from './java-sql.js';
import type { Jvm } from './jvm.js';
import { reportedType } from './types.js';

const booleans: Record<string, string> = { t: '1', true: '1', f: '0', false: '0' };
const instant =
  /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(\.\d+)? ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)?$/;
const simpleInstant = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?$/;
const simpleDecimal = /^-?[1-9]\d*(?:\.\d+)?$/;

const trimFraction = (text: string): string =>
  text.endsWith('0') ? text.replace(/(\.\d*[1-9])0+$|\.0+$/, '$1') : text;

/** `Date` only shifts whole seconds. Text of another form, such as `infinity`, stays as it is. */
function canonicalInstant(text: string): string {
  if (simpleInstant.test(text)) return trimFraction(text);
  const [, day, time, fraction = '', sign, ...offset] = instant.exec(text) ?? [];
  if (!day) return text;
  const seconds = offset.reduce((total, part) => total * 60 + Number(part ?? 0), 0) * (sign === '-' ? -1 : 1);
  const whole = seconds
    ? new Date(Date.parse(`${day}T${time}Z`) - seconds * 1000).toISOString().slice(0, -5).replace('T', ' ')
    : `${day} ${time}`;
  return trimFraction(whole + fraction);
}

function canonicalNumber(text: string): string {
  if (simpleDecimal.test(text)) return trimFraction(text);
  return /[.e]/i.test(text) && looksLikeNumber(text) ? plainNumber(text) : text;
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

/** What makes a column's text canonical. It is chosen once, since it runs for every cell. */
function canonicalFor(type: ColumnType): (text: string) => string {
  if (isExact(type)) return canonicalNumber;
  if (getterFor(type) === 'getDouble') return (text) => floatText(Number(text));
  if (type.kind === 'boolean') return (text) => booleans[text.toLowerCase()] ?? text;
  if (type.kind === 'timestamp') return canonicalInstant;
  if (type.kind === 'time') return trimFraction;
  if (type.kind === 'uuid') return (text) => text.toLowerCase();
  return type.fixed ? withoutPadding : (text) => text;
}

function getterFor({ kind, bits }: ColumnType): Getter {
  if (kind === 'binary') return 'getBytes';
  // Some drivers print only 15 digits.
  return kind === 'float' && bits === 64 ? 'getDouble' : 'getString';
}

async function columnsOf(results: ResultSet): Promise<ColumnInfo[]> {
  const about = await results.getMetaData();
  const columns: ColumnInfo[] = [];
  for (let i = 1; i <= about.getColumnCountSync(); i++) {
    const type = reportedType({
      code: await about.getColumnType(i),
      name: (await about.getColumnTypeName(i)) ?? '',
      precision: await about.getPrecision(i),
      scale: await about.getScale(i),
    });
    columns.push({ name: about.getColumnLabelSync(i), type });
  }
  return columns;
}

/** Standard SQL cannot write canonical text, so each cell is made canonical here. `types` are JSON. */
export async function* readPages(jvm: Jvm, results: ResultSet): AsyncGenerator<Rows> {
  const columns = await columnsOf(results);
  const types = columns.map(({ type }) => type);
  const header = {
    columns: columns.map(({ name }) => name),
    types: types.map((type) => JSON.stringify(type)),
  };
  const canonicals = types.map(canonicalFor);
  yield { ...header, rows: [] };
  for await (const batch of jvm.readBatches(results, types.map(getterFor))) {
    const rows = batch.map((row) =>
      canonicals.map((canonical, i) => (row[i] == null ? null : canonical(String(row[i])))),
    );
    yield { ...header, rows };
  }
}

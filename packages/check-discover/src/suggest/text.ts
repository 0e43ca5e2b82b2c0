import type { Json } from '@dq/core';
import { plural } from '@dq/core/support';
import type { ColumnClass } from '../classes/classes.js';
import { sumOfCounts } from '../common/rows.js';
import { type ColumnSurvey, rowsHolding } from '../profile/survey.js';
import { limitFor, minValues, type Outlook, onColumn, type Suggestion } from './suggestion.js';

interface Format {
  /** Tells the format from others of its class. The check itself is stricter. */
  looks: RegExp;
  noun: string;
  options: Record<string, Json>;
}

const dated = (looks: RegExp, pattern: string): Format => ({
  looks,
  noun: `dates written as ${pattern}`,
  options: { format: 'date', pattern },
});

const formats: Partial<Record<ColumnClass, Format[]>> = {
  email: [{ looks: /^[^\s,;]+@[^\s,;]+$/, noun: 'email addresses', options: { format: 'email' } }],
  url: [{ looks: /^(https?|ftp):\/\//i, noun: 'URLs', options: { format: 'url' } }],
  uuid: [{ looks: /^[\da-f-]{36}$/i, noun: 'UUIDs', options: { format: 'uuid' } }],
  ip_address: [{ looks: /^[\da-f.:]+$/i, noun: 'IP addresses', options: { format: 'ip' } }],
  phone: [{ looks: /^\+\d{7,15}$/, noun: 'international phone numbers', options: { format: 'phone' } }],
  date_text: [
    dated(/^\d{4}-\d\d-\d\d$/, 'YYYY-MM-DD'),
    { looks: /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d/, noun: 'ISO timestamps', options: { format: 'timestamp' } },
    dated(/^\d\d\/(0\d|1[0-2])\/\d{4}$/, 'DD/MM/YYYY'),
    dated(/^(0\d|1[0-2])\/\d\d\/\d{4}$/, 'MM/DD/YYYY'),
    dated(/^\d\d\.\d\d\.\d{4}$/, 'DD.MM.YYYY'),
    dated(/^\d{8}$/, 'YYYYMMDD'),
  ],
};

function knownFormat(column: ColumnSurvey): Suggestion | undefined {
  const total = sumOfCounts(column.counts);
  const fits = ({ looks }: Format): boolean =>
    [...column.counts].reduce((sum, [value, count]) => sum + (looks.test(value) ? count : 0), 0) >=
    total * 0.98;
  const [found, rival] = formats[column.classification.class]?.filter(fits) ?? [];
  return found && !rival
    ? onColumn('format', column, found.options, `The values are ${found.noun}.`)
    : undefined;
}

const runs = /([A-Z]+)|([a-z]+)|(\d+)|([-_./:#+() ])|./gs;
const runClasses = ['[A-Z]', '[a-z]', '[0-9]'];

/** A pattern for codes that all have one shape. It keeps their punctuation, and none of their letters or digits. */
function commonShape(values: string[], countsUp: boolean): string | undefined {
  let shape: { atom: string; lengths: Set<number>; padded: boolean }[] | undefined;
  for (const value of values) {
    const parts = [...value.matchAll(runs)].map(([text, ...groups]) => {
      const kind = groups.findIndex((group) => group !== undefined);
      return { text, atom: kind < 0 ? '' : (runClasses[kind] ?? text.replace(/[.+()]/, '\\$&')) };
    });
    shape ??= parts.map(({ atom }) => ({ atom, lengths: new Set(), padded: false }));
    if (parts.length !== shape.length || parts.length > 12) return undefined;
    for (const [i, { text, atom }] of parts.entries()) {
      const known = shape[i];
      if (!atom || known?.atom !== atom) return undefined;
      known.lengths.add(text.length);
      known.padded ||= text.startsWith('0');
    }
  }
  const pieces = shape?.map(({ atom, lengths, padded }) => {
    const [length, other] = lengths;
    if (other !== undefined || (countsUp && atom === '[0-9]' && !padded)) return `${atom}+`;
    return length === 1 ? atom : `${atom}{${length}}`;
  });
  return pieces?.length ? `^${pieces.join('')}$` : undefined;
}

const coded: ColumnClass[] = ['identifier', 'postal_code', 'phone', 'country', 'currency'];

/** A format, a shape, or failing those a length. None of them holds a value. */
export function suggestText(column: ColumnSurvey): Suggestion[] {
  const { lengths, counts, present, classification } = column;
  if (!lengths || counts.size === 0) return [];
  const format = present >= 5 && knownFormat(column);
  if (format) return [format];
  if (present < minValues) return [];
  const pattern =
    coded.includes(classification.class) &&
    commonShape([...counts.keys()], classification.class === 'identifier');
  if (pattern) return [onColumn('matches', column, { pattern }, 'The values all have this shape.')];
  if (lengths.min === lengths.max && classification.class !== 'identifier' && column.distinct >= minValues) {
    const reason = `Each has ${plural(lengths.max, 'character')}.`;
    return [onColumn('length', column, { min: lengths.min, max: lengths.max }, reason)];
  }
  const room = lengths.max * (lengths.max > lengths.mean * 3 ? 10 : 3);
  const max = 2 ** Math.ceil(Math.log2(Math.max(room, 16)));
  const reason = `The longest has ${plural(lengths.max, 'character')}${lengths.min > 0 ? ', and none is empty' : ''}.`;
  return [onColumn('length', column, { ...(lengths.min > 0 && { min: 1 }), max }, reason)];
}

/** What programs write where they have no value. */
const placeholders = ['unknown', 'Unknown', 'UNKNOWN', 'undefined', 'null', 'NULL', 'N/A', 'n/a', '?'];

/** For text that no list or shape guards. One check covers the columns that have no placeholder today. */
export function suggestNoPlaceholders(columns: ColumnSurvey[], outlook: Outlook): Suggestion[] {
  const check = (list: ColumnSurvey[], threshold: string): Suggestion['check'] => ({
    type: 'none_of',
    columns: list.map(({ stored }) => stored.name),
    values: placeholders,
    threshold,
  });
  const clean = columns.filter((column) => rowsHolding(column, placeholders) === 0);
  const others = columns.flatMap((column) => {
    const threshold = !clean.includes(column) && limitFor(rowsHolding(column, placeholders), outlook);
    return threshold
      ? { check: check([column], threshold), reason: 'Placeholders should not become commoner.' }
      : [];
  });
  const reason = 'A placeholder in many rows would mean that their values were lost.';
  return clean.length > 0 ? [{ check: check(clean, '1%'), reason }, ...others] : others;
}

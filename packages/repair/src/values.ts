import type { ColumnToMend } from '@dq/check-compare';
import { type ColumnType, Decimal, isExact } from '@dq/core';
import { type ColumnLimits, type Hazard, replaceJsonNumbers } from '@dq/core/connector';
import { looksLikeNumber, shortestFloat32, toLocal, toUtc } from '@dq/core/support';

/** Gives the canonical text that the target would hold, or nothing if it cannot hold the value whole. */
export type Fit = (text: string) => string | undefined;

const plainNumber = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const specialNumbers = new Map([
  ['nan', 'NaN'],
  ['-nan', 'NaN'],
  ['inf', 'Infinity'],
  ['infinity', 'Infinity'],
  ['-inf', '-Infinity'],
  ['-infinity', '-Infinity'],
]);
/** An integer with no more characters than this fits in 32 bits. */
const shortInteger = 9;

export const withoutZeros = (number: string): string =>
  number.endsWith('0') && number.includes('.') ? number.replace(/\.?0+$/, '') : number;

function special(text: string, { cannotHold }: ColumnLimits): string | undefined {
  const value = specialNumbers.get(text.toLowerCase());
  return cannotHold.includes(value === 'NaN' ? 'nan' : 'infinity') ? undefined : value;
}

const isInRange = (number: string, { range }: ColumnLimits): boolean =>
  !range || number === '0' || (Decimal(number).gte(range.min) && Decimal(number).lte(range.max));

function fitsBits(integer: string, { bits, unsigned }: ColumnType): boolean {
  if (!bits || (bits >= 32 && integer.length <= shortInteger)) return true;
  const value = BigInt(integer);
  return (unsigned ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value)) === value;
}

/** A number that is still spelled in another way, as `02134` or `1.10`, is text that no number gives back. */
function exact(
  given: string,
  source: ColumnType,
  type: ColumnType,
  limits: ColumnLimits,
): string | undefined {
  if (!plainNumber.test(given)) return type.kind === 'decimal' ? special(given, limits) : undefined;
  const text = isExact(source) ? withoutZeros(given) : given;
  if ((type.unsigned && text.startsWith('-')) || !isInRange(text, limits)) return undefined;
  const point = text.indexOf('.');
  if (type.kind === 'integer') return point < 0 && fitsBits(text, type) ? text : undefined;
  const { precision, scale = 0 } = type;
  if (precision === undefined) return text;
  const whole = (point < 0 ? text : text.slice(0, point)).replace(/^-?0?/, '');
  const fitsScale =
    point < 0 ? scale >= 0 || text.endsWith('0'.repeat(-scale)) : text.length - point - 1 <= scale;
  return fitsScale && whole.length <= Math.max(0, precision - scale) && withoutZeros(text) === text
    ? text
    : undefined;
}

function float(text: string, source: ColumnType, type: ColumnType, limits: ColumnLimits): string | undefined {
  if (!looksLikeNumber(text)) return special(text, limits);
  if (!isInRange(text, limits)) return undefined;
  if (source.kind === 'float' && source.bits === type.bits) return text;
  const stored = type.bits === 32 ? shortestFloat32(Number(text)) : Number(text);
  if (!plainNumber.test(text) || !Number.isFinite(stored)) return undefined;
  const isWhole =
    isExact(source) && (source.kind === 'integer' || source.scale === 0) && Number.isInteger(stored);
  const held = isWhole ? BigInt(type.bits === 32 ? Math.fround(stored) : stored) : stored;
  return Decimal(text).eq(String(held)) ? text : undefined;
}

function characters(given: string, type: ColumnType, limits: ColumnLimits): string | undefined {
  const text = type.fixed ? given.replace(/ +$/, '') : given;
  const { length = Infinity, labels, setOf } = type;
  const { maxBytes, characters: runs, cannotHold } = limits;
  if (labels) return labels.includes(text) ? text : undefined;
  if (setOf)
    return setOf.filter((label) => text.split(',').includes(label)).join() === text ? text : undefined;
  const isTooLong = maxBytes
    ? Buffer.byteLength(text) > maxBytes
    : text.length > length && [...text].length > length;
  const isHeld = (letter: string): boolean => {
    const code = Number(letter.codePointAt(0));
    return !runs || runs.some(([first, last]) => code >= first && code <= last);
  };
  if (isTooLong || (runs && ![...text].every(isHeld))) return undefined;
  if (cannotHold.includes('nul') && text.includes('\0')) return undefined;
  return limits.onlyJson && parseJson(text) === undefined ? undefined : text;
}

/** Every number comes back as text, and NaN too. */
function parseJson(text: string): unknown {
  try {
    JSON.parse(text.replace(/(?<=[[,:] ?)(NaN|-?Infinity)(?= ?[\],}])/g, '0'));
    return JSON.parse(
      replaceJsonNumbers(text, (digits) => `"${digits}"`).replace(
        /(?<=[[,:] ?)(NaN|-?Infinity)(?= ?[\],}])/g,
        'null',
      ),
    );
  } catch {
    return undefined;
  }
}

/** Whether no member of a nested value would be dropped, rounded or cut. The engine refuses other misfits itself. */
function keepsMembers(value: unknown, type: ColumnType, limits: ColumnLimits): boolean {
  const { fields, kind, precision = Infinity } = type;
  const [first, second] = fields ?? [];
  if (value === null || kind === 'json' || (kind === 'nested' && !first)) return true;
  if (Array.isArray(value))
    return value.every((item) => keepsMembers(item, first?.name === 'element' ? first.type : type, limits));
  if (typeof value === 'object')
    return Object.entries(value).every(([name, member]) => {
      const field =
        fields?.find((each) => each.name === name) ?? (first?.name === 'key' ? second : undefined);
      return field !== undefined && keepsMembers(member, field.type, limits);
    });
  const text = String(value);
  if (isExact(type))
    return exact(looksLikeNumber(text) ? Decimal(text).toFixed() : text, type, type, limits) !== undefined;
  if (kind === 'timestamp' || kind === 'time')
    return (/\.(\d*[1-9])/.exec(text)?.[1]?.length ?? 0) <= precision;
  return kind === 'text' ? characters(text, type, limits) !== undefined : kind !== 'nested';
}

function json(text: string, type: ColumnType, limits: ColumnLimits): string | undefined {
  const value = parseJson(text);
  if (value === undefined || !keepsMembers(value, type, { cannotHold: [] })) return undefined;
  if (type.kind === 'json' && /NaN|Infinity/.test(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '')))
    return undefined;
  return limits.cannotHold.includes('nul') && /(?<!\\)(\\\\)*\\u0000/.test(text) ? undefined : text;
}

function dateHazard(day: string): Hazard | undefined {
  if (day === '0000-00-00') return 'zero_date';
  if (day.includes('-00')) return 'zero_in_date';
  if (day.startsWith('0000')) return 'zero_year';
  const dayOfMonth = Number(day.slice(-2));
  const isReal = dayOfMonth <= 28 || day.length > 10 || new Date(day).getUTCDate() === dayOfMonth;
  return isReal ? undefined : 'invalid_date';
}

/** A fraction that is too long is cut only where the comparison would not see it. */
function clock(time: string, precision: number, judged = Infinity): string | undefined {
  const point = time.indexOf('.');
  if (point < 0) return time;
  const whole = withoutZeros(time);
  if (whole.length - point - 1 <= precision) return whole;
  return judged <= precision ? withoutZeros(`${time.slice(0, point + 1 + precision)}0`) : undefined;
}

const pointInTime =
  /^(\d{4,7}-(?:0\d|1[0-2])-(?:[0-2]\d|3[01]))( \(BC\))?(?: ((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?))?( BC)?$/;

function timestamp(
  text: string,
  type: ColumnType,
  limits: ColumnLimits,
  judged?: number,
): string | undefined {
  if (text.endsWith('infinity')) return special(text, limits) && text;
  const [, day, earlyEra, given = '00:00:00', lateEra] = pointInTime.exec(text) ?? [];
  const time = clock(given, type.kind === 'date' ? 0 : (type.precision ?? Infinity), judged);
  if (!day || !time || (type.kind === 'date' && time !== '00:00:00')) return undefined;
  const era = earlyEra || lateEra ? ' BC' : '';
  const hazard = dateHazard(day);
  const { range } = limits;
  const moment = `${day} ${time}`;
  const isOutside = range && (era || day.length > 10 || moment < range.min || moment > range.max);
  if (hazard ? limits.cannotHold.includes(hazard) : isOutside) return undefined;
  return (type.kind === 'date' ? day : moment) + era;
}

function time(text: string, type: ColumnType, judged?: number): string | undefined {
  const shape = type.beyondDay
    ? /^-?\d{2,3}:[0-5]\d:[0-5]\d(\.\d+)?$/
    : /^(([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?|24:00:00)$/;
  return shape.test(text) ? clock(text, type.precision ?? Infinity, judged) : undefined;
}

function bytes(hex: string, type: ColumnType, { padsBytes }: ColumnLimits): string | undefined {
  const room = 2 * (type.length ?? Infinity);
  const fits = padsBytes ? hex.length === room : hex.length <= room;
  return fits && hex.length % 2 === 0 && !/[^\da-f]/.test(hex) ? hex : undefined;
}

function uuid(text: string): string | undefined {
  const groups = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})$/.exec(text);
  return groups?.slice(1).join('-');
}

function textOfBytes(hex: string): string | undefined {
  const text = Buffer.from(hex, 'hex').toString();
  return Buffer.from(text).toString('hex') === hex ? text : undefined;
}

function labelsOfList(text: string): string | undefined {
  const list = parseJson(text);
  return Array.isArray(list) ? list.join() : undefined;
}

const bitsOfNumber = (text: string, width = 1): string | undefined =>
  /^\d+$/.test(text) && BigInt(text) >> BigInt(width) === 0n
    ? BigInt(text).toString(2).padStart(width, '0')
    : undefined;

const then =
  (first: Fit, second: Fit): Fit =>
  (text) => {
    const result = first(text);
    return result === undefined ? undefined : second(result);
  };

function fitOfKind({ equality }: ColumnToMend, type: ColumnType, limits: ColumnLimits): Fit {
  const { source, family, timestamp_precision: judged } = equality;
  const asText: Fit = (text) => characters(text, type, limits);
  if (family === 'shape') return () => undefined;
  switch (type.kind) {
    case 'boolean':
      return (text) => (text === '0' || text === '1' ? text : undefined);
    case 'integer':
    case 'decimal':
      return (text) => exact(text, source, type, limits);
    case 'float':
      return (text) => float(text, source, type, limits);
    case 'date':
    case 'timestamp':
      return (text) => timestamp(text, type, limits, judged);
    case 'time':
      return (text) => time(text, type, judged);
    case 'interval':
      return (text) =>
        (/^([+-]?\d+ (year|mon|month|day)s? ?)*([+-]?\d+:\d\d:\d\d(\.\d{1,6})?)?$/.test(text) && text) ||
        undefined;
    case 'uuid':
      return uuid;
    case 'binary':
      return (text) => bytes(text, type, limits);
    case 'json':
    case 'nested':
      return (text) => json(text, type, limits);
    case 'text':
      if (type.setOf && source.kind === 'nested') return then(labelsOfList, asText);
      return source.kind === 'binary' ? then(textOfBytes, asText) : asText;
    default:
      return type.notation === 'bits' && family !== 'other'
        ? (text) => bitsOfNumber(text, type.length ?? source.bits)
        : asText;
  }
}

/** An instant on a zone's clocks, if those give it back. */
function localTime(instant: string, zone: string): string | undefined {
  const local = toLocal(instant, zone);
  const back = [toUtc(local, zone, 'first'), toUtc(local, zone, 'second')];
  return back.includes(instant) || back.includes(`${instant} 00:00:00`) ? local : undefined;
}

/** Whether text is how dq shows bytes that stand for no character, or a value of another type. It is not the value. */
function isOnlyShown(text: string, { charset, loose, kind }: ColumnType): boolean {
  if ((charset || loose) && / \(bytes [\dA-F]*\)$/.test(text)) return true;
  return Boolean(loose) && kind !== 'text' && text.startsWith("'");
}

/** How the source's values, as the comparison read them, go into a column of `type`. */
export function fitOf(column: ColumnToMend, type: ColumnType, limits: ColumnLimits): Fit {
  const { source, zones } = column.equality;
  const zone = zones?.target;
  const fit = fitOfKind(column, type, limits);
  const fitValue: Fit = (text) => (isOnlyShown(text, source) ? undefined : fit(text));
  return zone ? then((text) => localTime(text, zone), fitValue) : fitValue;
}

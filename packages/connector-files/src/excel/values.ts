import type { NumberFormat } from './formats.js';
import type { SheetCell } from './rows.js';

export interface Spelling {
  date1904: boolean;
  decimalMark: string;
  /** Told when digits that Excel does not show are dropped. */
  onRounded(what: 'number' | 'time'): void;
}

/** Excel takes and shows 15 digits, and stores up to 17. */
const shownDigits = 15;
const storedDigits = 17;
/** Few floats are so near to a number of this many digits by chance. */
const maxShortDigits = 12;

const dayMs = 86_400_000;
/** A serial number of 15 digits is off by less than this. */
const noiseMs = 0.01;
const maxYear = 9999;
const epoch1900 = Date.UTC(1899, 11, 30);
const epoch1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900, so the days before it are one later than the epoch says. */
const falseLeapDay = 60;
/** A number in a time's format is taken to have a date if it is more than a year. */
const maxDurationDays = 366;

const withoutExponent = new Intl.NumberFormat('en-US', { useGrouping: false, maximumSignificantDigits: 21 });

const digitsOf = (number: string): number => number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '').length;

/**
 * The stored value. A formula's fraction loses the noise past the digits that Excel shows, as in `0.1+0.2`.
 * So does a pasted one, if that leaves a short number: any other may be a float that was imported.
 */
export function shownValue({ type, value, formula, isSavedByExcel }: SheetCell): string {
  const mayBePasted = isSavedByExcel && value.length > shownDigits;
  if (type !== 'number' || (formula === undefined && !mayBePasted)) return value;
  const number = Number(value);
  if (!Number.isFinite(number) || Number.isInteger(number)) return value;
  const shown = String(Number(number.toPrecision(shownDigits)));
  return formula !== undefined || digitsOf(shown) <= maxShortDigits ? shown : value;
}

/** The shortest text of the stored number: `1.1000000000000001` was typed as `1.1`. */
function numberText(cell: SheetCell, number: number, spelling: Spelling): string {
  const value = shownValue(cell);
  if (/^-?[1-9]\d*$/.test(value)) return value;
  const shown = Number(value);
  if (shown !== number) spelling.onRounded('number');
  const text = String(shown);
  // Only a program that writes exact decimals stores more digits than a float needs.
  if (value.length > storedDigits && digitsOf(value) > storedDigits && digitsOf(text) > shownDigits)
    return value;
  // An exponent would make floats of the whole column.
  return /e[+-][12]?\d$/.test(text) ? withoutExponent.format(shown) : text;
}

/** `2024-01-31`. The two days that only Excel has are spelled as it shows them, and so are no valid dates. */
function dayText(day: number, date1904: boolean): string | undefined {
  if (!date1904 && day === 0) return '1900-01-00';
  if (!date1904 && day === falseLeapDay) return '1900-02-29';
  const shift = !date1904 && day > 0 && day < falseLeapDay ? 1 : 0;
  const date = new Date((date1904 ? epoch1904 : epoch1900) + (day + shift) * dayMs);
  const year = date.getUTCFullYear();
  return year >= 1 && year <= maxYear ? date.toISOString().slice(0, 10) : undefined;
}

/** `13:05:00`, `13:05:00.25` or `-36:00:00`. */
function clockText(ms: number): string {
  const length = Math.abs(ms);
  const hours = String(Math.floor(length / 3_600_000)).padStart(2, '0');
  const rest = new Date(length % 3_600_000).toISOString().slice(13, 23);
  return `${ms < 0 ? '-' : ''}${hours}${rest.replace(/\.?0{0,3}$/, '')}`;
}

/** A format never hides a part of the value: a date that has a time keeps it. */
function momentText(serial: number, { kind }: NumberFormat, spelling: Spelling): string | undefined {
  const ms = Math.round(serial * dayMs);
  if (!Number.isSafeInteger(ms)) return undefined;
  if (Math.abs(ms - serial * dayMs) > noiseMs) spelling.onRounded('time');
  if (kind === 'duration' || (kind === 'time' && serial <= maxDurationDays)) return clockText(ms);
  const day = Math.floor(ms / dayMs);
  const time = ms - day * dayMs;
  const date = dayText(day, spelling.date1904);
  return date === undefined || (kind === 'date' && time === 0) ? date : `${date} ${clockText(time)}`;
}

function isoText({ value, format }: SheetCell): string {
  const text = value.replace(/^T/, '').replace('T', ' ').replace(/\.0+$/, '');
  return format.kind === 'date' ? text.replace(/ 00:00:00$/, '') : text;
}

/** A cell as a clean CSV file would spell it. */
export function cellText(cell: SheetCell, spelling: Spelling): string {
  const { type, value, format } = cell;
  if (type === 'boolean') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'date') return isoText(cell);
  const number = type === 'number' ? Number(value) : Number.NaN;
  if (!Number.isFinite(number)) return value;
  const isMoment = format.kind !== 'number' && format.kind !== 'percent' && format.kind !== 'code';
  const moment = isMoment ? momentText(number, format, spelling) : undefined;
  if (moment !== undefined) return moment;
  const text = numberText(cell, number, spelling);
  if (format.kind === 'code' && /^\d+$/.test(text)) return text.padStart(format.pattern.length, '0');
  return text.replace('.', spelling.decimalMark);
}

import Big from 'big.js';

/** Exact decimal arithmetic. A division keeps 20 places. */
export const Decimal: Big.BigConstructor = Big();
export type Decimal = Big;

/** Reads an engine's number. NaN and the infinities, which no decimal can hold, come back as floats. */
export function parseNumber(text: string): Decimal | number {
  if (/nan/i.test(text)) return Number.NaN;
  if (/inf/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return Decimal(text.trim().replace(/^\+/, ''));
}

/** A quotient with at least 20 significant digits, however small it is. */
export function divide(dividend: Decimal | string | number, divisor: Decimal | string | number): Decimal {
  const shift = Math.max(0, Decimal(divisor).e - Decimal(dividend).e - 1);
  return Decimal(dividend).times(`1e${shift}`).div(divisor).times(`1e-${shift}`);
}

/** `1234567` as `1,234,567`. */
export function formatCount(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1234567` as `1.23 MB`. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor((String(rounded).length - 1) / 3), units.length - 1);
  return `${rounded / 1000 ** power} ${units[power]}`;
}

/** `1 row`, `2,000 rows`. */
export function plural(count: number | bigint, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${Number(count) === 1 ? noun : nouns}`;
}

/** A share as a percentage for display. It never rounds to 0% or 100% unless it is that. */
export function formatShare(share: Decimal | string): string {
  const percent = Decimal(share).times(100);
  const rounded = percent.abs().lt(1) ? percent.prec(2) : percent.round(2);
  return `${(rounded.eq(100) && percent.lt(100) ? percent.round(2, 0) : rounded).toFixed()}%`;
}

/**
 * A float's canonical text. From where it skips whole numbers, bare digits would pass for one that it does not hold.
 *
 * @example floatText(1700000000123000064) // '1.700000000123e+18'
 */
export function floatText(value: number, bits = 64): string {
  const shortest = bits === 32 ? shortestFloat32(value) : value;
  return Math.abs(value) > 2 ** (bits === 32 ? 24 : 53) ? shortest.toExponential() : String(shortest);
}

/** A 32-bit float keeps any decimal of 6 digits, unless it is below `minNormal`. 9 digits tell all floats apart. */
const float32 = { safeDigits: 6, maxDigits: 9, minNormal: 2 ** -126 };

/**
 * The shortest decimal that reads back as the same 32-bit float. Some engines print one widened to 64 bits.
 *
 * @example shortestFloat32(0.10000000149011612) // 0.1
 */
export function shortestFloat32(value: number): number {
  const stored = Math.fround(value);
  const minDigits = Math.abs(stored) < float32.minNormal ? 1 : float32.safeDigits;
  for (let digits = minDigits; digits < float32.maxDigits; digits++) {
    const rounded = Number(stored.toPrecision(digits));
    if (Math.fround(rounded) === stored) return rounded;
  }
  return Number(stored.toPrecision(float32.maxDigits));
}

/** Rows and columns count from 1, and both ends are included. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Excel stops at 1,048,576 rows, but not every program that writes workbooks does. */
export const wholeSheet: Range = { top: 1, left: 1, bottom: Infinity, right: 16_384 };

const letterA = 65;
const letters = 26;

/** The column of `AB` or `AB12`. */
export function columnNumber(address: string): number {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) >= letterA; i++)
    column = column * letters + address.charCodeAt(i) - letterA + 1;
  return column;
}

export function columnLetters(column: number): string {
  if (column === 0) return '';
  const last = (column - 1) % letters;
  return columnLetters((column - 1 - last) / letters) + String.fromCharCode(letterA + last);
}

/** Reads `B3:F200`, `B3:F`, `B:F`, `3:200`, or `B3` for all from that cell on. */
export function parseRange(text: string): Range | undefined {
  const plain = text.replace(/[$ ]/g, '').toUpperCase();
  if (!/^(\w+:\w+|[A-Z]+\d+)$/.test(plain)) return undefined;
  const match = /^([A-Z]{1,3})?([1-9]\d*)?(?::([A-Z]{1,3})?([1-9]\d*)?)?$/.exec(plain);
  if (!match) return undefined;
  const [, left, top, right, bottom] = match;
  const range = {
    top: Number(top ?? 1),
    left: left ? columnNumber(left) : 1,
    bottom: bottom ? Number(bottom) : Infinity,
    right: right ? columnNumber(right) : wholeSheet.right,
  };
  return range.top <= range.bottom && range.left <= range.right ? range : undefined;
}

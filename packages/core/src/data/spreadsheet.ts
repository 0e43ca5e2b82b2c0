/** Up to 15 digits, which a spreadsheet keeps, wherever the point stands. Zeros at the end lose nothing. */
const shortNumber = Array.from({ length: 15 }, (_, i) => String.raw`\d{${i + 1}}(\.\d{0,${14 - i}}0*)?`);

/**
 * `risky` cells are those that a spreadsheet would run as a formula, round, or strip of leading zeros, unless
 * they are `harmless`. The patterns are valid in RE2 too, for engines that write CSV themselves.
 */
export const spreadsheetPatterns = {
  risky: String.raw`^\s*[-=+@＝＋－＠]|^[\t\r]|^\d{16,}(\.\d+)?$|^\d[\d.]{15,}[1-9]0*$|^0\d+$`,
  harmless: String.raw`^-(${shortNumber.join('|')})(e[-+]?\d+)?$`,
};

/** The characters that command a terminal, and the text that stands for each in CSV. */
export const spreadsheetEscapes: ReadonlyMap<number, string> = new Map(
  [0x00, 0x07, 0x08, 0x0e, 0x1b, 0x90, 0x9b, 0x9d].map((code) => [
    code,
    `\\u${code.toString(16).padStart(4, '0')}`,
  ]),
);

const control = /\p{Cc}/u;
const risky = new RegExp(spreadsheetPatterns.risky);
const harmless = new RegExp(spreadsheetPatterns.harmless);

/** Puts an apostrophe before text that a spreadsheet would not show as it is, and spells out escape codes. */
export function spreadsheetText(text: string): string {
  const spelled = control.test(text)
    ? text.replace(/\p{Cc}/gu, (found) => spreadsheetEscapes.get(found.charCodeAt(0)) ?? found)
    : text;
  return risky.test(text) && !harmless.test(text) ? `'${spelled}` : spelled;
}

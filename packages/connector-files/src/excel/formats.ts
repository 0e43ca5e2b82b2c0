import { getFormatFromId, getFormatInfo } from 'numfmt';
import type { Workbook } from './workbook.js';
import { decodeEscapes, decodeXml, parsePart } from './xml.js';

/** What a cell's number format says its number is. A `code` is padded with zeros, and a `duration` may pass 24 hours. */
export interface NumberFormat {
  pattern: string;
  kind: 'number' | 'percent' | 'code' | 'date' | 'datetime' | 'time' | 'duration';
}

export const generalFormat: NumberFormat = { pattern: 'General', kind: 'number' };

function kindOf(pattern: string): NumberFormat['kind'] {
  if (/^0{2,}$/.test(pattern)) return 'code';
  const { type } = getFormatInfo(pattern);
  if (type === 'time') return /\[(h+|m+|s+)\]/i.test(pattern) ? 'duration' : 'time';
  return type === 'date' || type === 'datetime' || type === 'percent' ? type : 'number';
}

/** The format of each style, by the number that a cell gives. */
export async function readFormats({ archive, stylesPart }: Workbook): Promise<NumberFormat[]> {
  const patterns = new Map<number, string>();
  const ids: number[] = [];
  let list: string | undefined;
  if (!stylesPart) return [];
  await parsePart(archive, stylesPart, {
    open(tag, attributes) {
      if (tag === 'numFmts' || tag === 'cellXfs') list = tag;
      if (tag === 'xf' && list === 'cellXfs') ids.push(Number(attributes().numFmtId ?? 0));
      if (tag !== 'numFmt' || list !== 'numFmts') return;
      const { numFmtId, formatCode = '' } = attributes();
      patterns.set(Number(numFmtId), decodeEscapes(decodeXml(formatCode)));
    },
    close(tag) {
      if (tag === list) list = undefined;
    },
  });
  return ids.map((id) => {
    const pattern = patterns.get(id) ?? getFormatFromId(id);
    return pattern ? { pattern, kind: kindOf(pattern) } : generalFormat;
  });
}

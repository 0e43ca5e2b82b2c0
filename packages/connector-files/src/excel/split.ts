import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Cell, DqError, failedChecksColumn, type SplitPaths } from '@dq/core';
import { present } from '@dq/core/support';
import { ZipFile } from 'yazl';
import type { ReadContext } from '../relation.js';
import { replaceBoth, writeTextSplit } from '../sources/text.js';
import { type Copy, createRowPicker } from './copy.js';
import { generalFormat } from './formats.js';
import { columnLetters } from './range.js';
import { cellsIn, readRows, type SheetCell, type SheetRow } from './rows.js';
import { shownValue } from './values.js';
import { encodeText } from './xml.js';

type Value = SheetCell | undefined;

const standard = 'http://schemas.openxmlformats.org';
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const namespace = `xmlns="${standard}/spreadsheetml/2006/main"`;
const linkTypes = `${standard}/officeDocument/2006/relationships`;
/** Lower numbers are those of Excel's own formats. */
const firstFormatId = 164;
const maxRows = 1_048_576;
const typeCodes: Partial<Record<SheetCell['type'], string>> = { boolean: 'b', error: 'e', date: 'd' };

const textValue = (value: string): Value => ({ column: 0, type: 'text', value, format: generalFormat });

/** The cells of each row, in the order of the table's columns. */
async function* readValues(copies: Copy[]): AsyncGenerator<Value[][]> {
  for (const copy of copies) {
    const pick = createRowPicker<SheetRow>(copy, (number) => ({ number, isHidden: false, cells: [] }));
    for await (const rows of readRows(copy.workbook, copy.sheet)) {
      const inRange = rows.map((row) => ({ ...row, cells: cellsIn(copy.range, row) }));
      yield pick(inRange.filter(({ cells }) => cells.length > 0)).map(({ cells }) =>
        copy.header.columns.map((wanted) => cells.find(({ column }) => column === wanted)),
      );
    }
  }
}

/** `styles` gains each pattern that it lacks. No cell is a formula, since its references would be wrong. */
function rowXml(values: Value[], number: number, styles: Map<string, number>): string {
  const cells = values.map((cell, i) => {
    if (!cell) return '';
    const { pattern } = cell.format;
    if (!styles.has(pattern)) styles.set(pattern, styles.size);
    const start = `<c r="${columnLetters(i + 1)}${number}" s="${styles.get(pattern)}"`;
    const value = encodeText(shownValue(cell));
    if (cell.type === 'text')
      return `${start} t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;
    return `${start} t="${typeCodes[cell.type] ?? 'n'}"><v>${value}</v></c>`;
  });
  return `<row r="${number}">${cells.join('')}</row>`;
}

function stylesXml(patterns: string[]): string {
  const formats = patterns.map(
    (pattern, i) => `<numFmt numFmtId="${firstFormatId + i}" formatCode="${encodeText(pattern)}"/>`,
  );
  const styles = patterns.map(
    (_, i) => `<xf numFmtId="${i && firstFormatId + i}" xfId="0" applyNumberFormat="1"/>`,
  );
  return `<styleSheet ${namespace}><numFmts>${formats.slice(1).join('')}</numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs>${styles.join('')}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

function linksXml(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([kind, target], i) => `<Relationship Id="rId${i + 1}" Type="${linkTypes}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${standard}/package/2006/relationships">${links.join('')}</Relationships>`;
}

/** All that a workbook of one sheet needs beside that sheet. */
function otherParts({ workbook, sheet }: Copy, patterns: string[]): Record<string, string> {
  const typed = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${standard}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${typed('workbook', 'sheet.main')}${typed('worksheets/sheet1', 'worksheet')}${typed('styles', 'styles')}</Types>`,
    '_rels/.rels': linksXml({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': linksXml({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/workbook.xml': `<workbook ${namespace} xmlns:r="${linkTypes}"><workbookPr date1904="${Number(workbook.date1904)}"/>
<sheets><sheet name="${encodeText(sheet.name)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/styles.xml': stylesXml(patterns),
  };
}

async function pack(
  parts: Record<string, string>,
  sheetPath: string,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  const zip = new ZipFile();
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(declaration + xml), name);
  zip.addFile(sheetPath, 'xl/worksheets/sheet1.xml');
  zip.end();
  const output = createWriteStream(path);
  zip.on('error', (error) => output.destroy(error));
  await pipeline(zip.outputStream, output, { signal });
}

/** Writes two workbooks of one sheet. Each cell keeps its type, its stored value and its number format. */
export async function splitSheets(
  copies: Copy[],
  verdicts: AsyncIterable<Buffer>,
  paths: SplitPaths,
  { scratch, signal }: ReadContext,
): Promise<void> {
  const first = present(copies[0]);
  if (copies.some(({ workbook }) => workbook.date1904 !== first.workbook.date1904))
    throw new DqError('its workbooks count dates from different years. Split each by itself.');
  const styles = new Map([[generalFormat.pattern, 0]]);
  const head = (names: string[]): string =>
    `${declaration}<worksheet ${namespace}><sheetData>${rowXml(names.map(textValue), 1, styles)}`;
  const lastRow = { good: 1, bad: 1 };
  function spell(values: Value[], failed: Cell): string {
    const number = failed === null ? ++lastRow.good : ++lastRow.bad;
    if (number > maxRows)
      throw new DqError('it has more rows than one sheet can hold. Split each workbook by itself.');
    return rowXml(failed === null ? values : [...values, textValue(failed)], number, styles);
  }
  const { names } = first.header;
  const heads = { good: head(names), bad: head([...names, failedChecksColumn]) };
  const sheets = { good: scratch.path(), bad: scratch.path() };
  const tail = '</sheetData></worksheet>';
  await writeTextSplit(readValues(copies), verdicts, { encoding: 'utf8', heads, tail, spell }, sheets);
  const parts = otherParts(first, [...styles.keys()]);
  await replaceBoth(paths, async (drafts) => {
    await pack(parts, sheets.good, drafts.good, signal);
    await pack(parts, sheets.bad, drafts.bad, signal);
  });
}

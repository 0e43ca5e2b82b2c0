import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** The styles of every workbook here. A number is one of Excel's own formats. */
const formats = {
  plain: 0,
  date: 14,
  datetime: 22,
  time: 21,
  duration: 46,
  percent: 9,
  zip: '00000',
  days: '0 &quot;days&quot;',
};

export const styled = (format: keyof typeof formats, value: number | string) => ({
  xml: `s="${Object.keys(formats).indexOf(format)}"><v>${value}</v>`,
});
export const formula = (text: string, value: number | string) => ({ xml: `><f>${text}</f><v>${value}</v>` });

type Value = string | number | null | { xml: string };

function cellXml(value: Value, address: string): string {
  if (value === null) return '';
  if (typeof value === 'string') return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return `<c r="${address}" ${(typeof value === 'number' ? styled('plain', value) : value).xml}</c>`;
}

export interface Extras {
  /** XML inside the workbook, the shared strings, and each sheet after its rows. */
  settings?: string;
  strings?: string;
  after?: string;
  hiddenRow?: number;
  hiddenSheet?: string;
}

/** A workbook whose XML is spelled out, so that a test can hold what any writer stores. */
export function workbook(sheets: Record<string, Value[][]>, extras: Extras = {}): Promise<Buffer> {
  const { settings = '', strings = '', after = '', hiddenRow, hiddenSheet } = extras;
  const zip = new ZipFile();
  const add = (name: string, xml: string) => zip.addBuffer(Buffer.from(xml), name, { compress: false });
  const link = (kind: string, id: string) => `<Relationship Id="${id}" Type="x/${kind}" Target="${id}.xml"/>`;
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, i) =>
      `<sheet name="${name}" r:id="s${i}" state="${name === hiddenSheet ? 'hidden' : 'visible'}"/>`,
  );
  const links = [
    link('styles', 'styles'),
    link('sharedStrings', 'strings'),
    ...names.map((_, i) => link('worksheet', `s${i}`)),
  ];
  const patterns = Object.values(formats);
  const own = patterns.map((code, i) =>
    typeof code === 'string' ? `<numFmt numFmtId="${200 + i}" formatCode="${code}"/>` : '',
  );
  const styles = patterns.map((code, i) => `<xf numFmtId="${typeof code === 'string' ? 200 + i : code}"/>`);
  add('_rels/.rels', `<Relationships>${link('officeDocument', 'xl/workbook')}</Relationships>`);
  add('xl/workbook.xml', `<workbook>${settings}<sheets>${listed.join('')}</sheets></workbook>`);
  add('xl/_rels/workbook.xml.rels', `<Relationships>${links.join('')}</Relationships>`);
  add(
    'xl/styles.xml',
    `<styleSheet><numFmts>${own.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  );
  add('xl/strings.xml', `<sst>${strings}</sst>`);
  for (const [i, rows] of Object.values(sheets).entries()) {
    const lines = rows.map((row, r) => {
      const cells = row.map((value, c) => cellXml(value, `${'ABCDEFGH'[c]}${r + 1}`));
      return `<row r="${r + 1}" hidden="${r + 1 === hiddenRow}">${cells.join('')}</row>`;
    });
    add(`xl/s${i}.xml`, `<worksheet><sheetData>${lines.join('')}</sheetData>${after}</worksheet>`);
  }
  zip.end();
  return buffer(zip.outputStream);
}

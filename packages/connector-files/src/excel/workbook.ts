import { posix } from 'node:path';
import { DqError } from '@dq/core';
import { suggest } from '@dq/core/support';
import type { ReadOptions } from '../options.js';
import type { DataFile } from '../store.js';
import { type Archive, damaged, openArchive } from './archive.js';
import { type Attributes, decodeEscapes, decodeXml, isTrue, parseInPieces, parsePart } from './xml.js';

export interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
  isEmpty: boolean;
}

export interface Workbook {
  archive: Archive;
  /** Those with cells, so no sheet that is only a chart. */
  sheets: Sheet[];
  stringsPart?: string;
  stylesPart?: string;
  /** Set where dates count from 1904, and not from 1900. */
  date1904: boolean;
  /** Set where the stored values of formulas may be stale, or placeholders. */
  awaitsCalculation: boolean;
  /** Set where Excel saved it, and no program that exports floats. */
  isSavedByExcel: boolean;
}

interface Link {
  id: string;
  /** The last word of its type, which strict and transitional workbooks share. */
  kind: string;
  part: string;
}

async function linksOf(archive: Archive, part: string): Promise<Link[]> {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const links: Link[] = [];
  if (!archive.has(list)) return links;
  await parsePart(archive, list, {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id: id = '', Type: type = '', Target: written = '' } = attributes();
      const target = decodeXml(written).replaceAll('\\', '/');
      const linked = target.startsWith('/') ? target.slice(1) : posix.join(folder, target);
      links.push({ id, kind: posix.basename(type), part: linked });
    },
  });
  return links;
}

async function hasValues(archive: Archive, part: string): Promise<boolean> {
  let found = false;
  const open = (tag: string): void => {
    found ||= tag === 'v' || tag === 'is' || tag === 'f';
  };
  for await (const _ of parseInPieces(archive, part, { open })) if (found) break;
  return found;
}

async function findSheets(archive: Archive, listed: Attributes[], links: Link[]): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  for (const attributes of listed) {
    const name = decodeEscapes(decodeXml(attributes.name ?? ''));
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    // A module of macros is listed as a sheet that links to nothing.
    if (id === '') continue;
    const link = links.find((each) => each.id === id);
    if (!link) throw damaged(archive.name, `its sheet ${name} is missing`);
    if (link.kind !== 'worksheet') continue;
    if (sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase()))
      throw damaged(archive.name, `two sheets are named ${name}`);
    const isHidden = (attributes.state ?? 'visible') !== 'visible';
    sheets.push({ name, part: link.part, isHidden, isEmpty: !(await hasValues(archive, link.part)) });
  }
  return sheets;
}

/** Libraries pass for Excel too, but for earlier versions than this. */
const excel2013 = 6;

async function readWorkbook(file: DataFile): Promise<Workbook> {
  const archive = await openArchive(file);
  const main = (await linksOf(archive, '')).find(({ kind }) => kind === 'officeDocument')?.part;
  if (!main?.endsWith('.xml'))
    throw new DqError(
      `${archive.name} is not an .xlsx workbook, but may be .xlsb or .ods. Open it in Excel or LibreOffice, and save it as .xlsx.`,
    );
  const listed: Attributes[] = [];
  const settings = { date1904: false, awaitsCalculation: false, isSavedByExcel: false };
  await parsePart(archive, main, {
    open(tag, attributes) {
      if (tag === 'sheet') listed.push(attributes());
      if (tag === 'workbookPr') settings.date1904 ||= isTrue(attributes().date1904);
      if (tag === 'fileVersion') settings.isSavedByExcel = Number(attributes().lastEdited) >= excel2013;
      if (tag !== 'calcPr') return;
      const { fullCalcOnLoad, calcMode, calcOnSave = '1' } = attributes();
      settings.awaitsCalculation = isTrue(fullCalcOnLoad) || (calcMode === 'manual' && !isTrue(calcOnSave));
    },
  });
  const links = await linksOf(archive, main);
  const partOf = (wanted: string): string | undefined =>
    links.find(({ kind, part }) => kind === wanted && archive.has(part))?.part;
  const sheets = await findSheets(archive, listed, links);
  return { archive, sheets, stringsPart: partOf('sharedStrings'), stylesPart: partOf('styles'), ...settings };
}

const opened = new WeakMap<DataFile, Promise<Workbook>>();

export function openWorkbook(file: DataFile): Promise<Workbook> {
  const workbook = opened.get(file) ?? readWorkbook(file);
  opened.set(file, workbook);
  return workbook;
}

/** The sheet that the options choose, or else all that hold something. A name comes before a position. */
export function chooseSheets({ archive, sheets }: Workbook, options: ReadOptions): Sheet[] {
  const named = (wanted?: string): Sheet | undefined =>
    sheets.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  const wanted = options.sheet ?? named(options.preferred_sheet)?.name;
  if (wanted === undefined) {
    const filled = sheets.filter(({ isEmpty }) => !isEmpty);
    if (filled.length === 0) throw new DqError(`${archive.name} has no sheet with a value in it.`);
    return filled;
  }
  const names = sheets.map(({ name }) => name);
  const found = named(wanted) ?? (/^\d+$/.test(wanted) ? sheets[Number(wanted) - 1] : undefined);
  if (found) return [found];
  throw new DqError(`${archive.name} has no sheet ${wanted}.${suggest(wanted, names)}`);
}

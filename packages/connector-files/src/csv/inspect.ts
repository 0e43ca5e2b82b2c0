import { DqError } from '@dq/core';
import type { ReadOptions } from '../options.js';
import { baseName, dryRunBytes, type ReadContext, requireDistinctNames } from '../relation.js';
import { copyPath, type DataFile, withFolder } from '../store.js';
import { type Head, readHead, utf8Path } from '../text-file.js';
import { findLayout, type Layout } from './layout.js';
import { quotesEveryCell, watchQuotes } from './quoting.js';
import { type CellSyntax, nullCell, writeRequoted } from './requote.js';
import { type Hazards, type Piece, skim } from './skim.js';
import { swallowedRowsError, watchSwallowedRows } from './swallowed.js';
import { isTidy, writeTidy } from './tidy.js';

const maxColumns = 20_000;
const mysqlNull = '\\N';

/** A file, or several of one layout, ready for DuckDB. */
export interface Part extends Hazards {
  paths: string[];
  layout: Layout;
  /** The cells that mean NULL. */
  markers: string[];
  /** Set on a copy whose rows all end in LF. */
  tidied: boolean;
  /** The file as plain UTF-8, its own quote, and the same text with standard quotes. */
  original: string;
  quote: string;
  standard: string;
  bytes: number;
}

/** A file or a copy of it, with what has been learned of it. */
interface Skimmed extends Hazards {
  path: string;
  head: Head;
  layout: Layout;
  markers: string[];
}

/** MySQL has a marker of its own, so its empty cell is text. */
export function markersOf({ null_values: listed = [], escape: style }: ReadOptions): string[] {
  if (style === 'mysql') return listed.filter((marker) => marker !== mysqlNull);
  return listed.length ? listed : [''];
}

/** The layout as far as it shows before the cells are standard. */
function roughLayout(head: Head, name: string, options: ReadOptions): Layout {
  const hasTabs = /^[^\n]*\t/.test(head.text) || !/\.csv(\.gz)?$/i.test(name);
  const delimiter = options.delimiter ?? (options.escape === 'mysql' && hasTabs ? '\t' : undefined);
  const quote = options.quote ?? (options.escape === 'mysql' && delimiter === '\t' ? '' : '"');
  const text = quote === '"' ? head.text : head.text.replaceAll('"', '_');
  return findLayout({ ...head, text }, name, { ...options, delimiter });
}

/** Searches a file's bytes, and learns from them what the options leave open about its cells. */
async function skimOriginal(
  path: string,
  name: string,
  { options, dryRun }: ReadContext,
): Promise<Skimmed & { rewrite?: CellSyntax }> {
  const head = await readHead(path, name);
  if (!head.complete && !/[\r\n]/.test(head.text))
    throw new DqError(`The first line of ${name} is longer than 1 MB.`);
  const layout = roughLayout(head, name, options);
  const { delimiter, spaced } = layout;
  const isMysql = options.escape === 'mysql';
  const given = options.quote ?? (isMysql && delimiter === '\t' ? '' : '"');
  const markers = markersOf(options);
  const words = markers.filter(Boolean);
  const quoted = words.map((word) => given + word + given);
  const bare = words.flatMap((word) => [delimiter, `${delimiter} `, '\n', '\r'].map((lead) => lead + word));
  const quotedSpace = spaced ? [`${delimiter} " `] : [];
  const watcher = options.escape === undefined && given === '"' ? watchQuotes(layout) : undefined;
  const wanted = head.text.includes('"') || given !== '"' ? [...quoted, ...bare] : quoted;
  const strays = options.quote === undefined && !isMysql ? watchSwallowedRows(layout, head) : undefined;
  const watch = (piece: Piece): void => {
    watcher?.watch(piece);
    strays?.watch(piece);
  };
  const search = { wanted: [...wanted, ...quotedSpace], watch, dryRun };
  const { found, ...hazards } = await skim(path, head, layout, search);
  const has = (texts: string[]): boolean => texts.some((text) => found.has(text));

  const shown = watcher?.conclude(options.quote !== undefined);
  const quoting = shown ?? { quote: given, escape: options.escape ?? '"' };
  const syntax: CellSyntax = { ...quoting, delimiter, spaced, bareMarkers: isMysql ? [mysqlNull] : [] };
  const isStandard = syntax.quote === '"' && syntax.escape === '"';
  const swallowing = isStandard && strays && (strays.found() ?? watcher?.doubtfulLine());
  if (swallowing) throw await swallowedRowsError(path, name, swallowing);
  const skimmed = { path, head, layout, ...hazards };
  if (syntax.quote && has(quoted) && (has(bare) || !quotesEveryCell(head, layout, syntax))) {
    const rewrite = { ...syntax, bareMarkers: [...syntax.bareMarkers, ...words] };
    return { ...skimmed, markers: markers.filter((marker) => marker === ''), rewrite };
  }
  return { ...skimmed, markers, rewrite: isStandard && !has(quotedSpace) ? undefined : syntax };
}

/** The file itself if DuckDB can read its cells rightly, else a copy in which it can. */
async function standardize(
  file: DataFile,
  context: ReadContext,
): Promise<Skimmed & Pick<Part, 'original' | 'quote'>> {
  const name = baseName(file);
  const { options, dryRun } = context;
  const { rewrite, ...original } = await skimOriginal(await utf8Path(file, context), name, context);
  if (!rewrite) return { ...original, original: original.path, quote: '"' };
  context.log(`Copy ${name}, with standard quotes`);
  const path = await withFolder(copyPath(file.name, context.scratch));
  const source = { path: original.path, name, above: original.layout.above };
  await writeRequoted(source, path, rewrite, dryRun ? dryRunBytes : Infinity);
  const head = await readHead(path, name);
  const { delimiter, spaced, scope } = original.layout;
  const skip = original.layout.above - (options.fieldnames ? 0 : 1);
  const layout = { ...findLayout(head, name, { ...options, delimiter, skip }), spaced, scope: [...scope] };
  if (rewrite.quote === '' && options.quote === undefined && options.escape === undefined)
    layout.scope.push({ kind: 'reading', text: `read the quotes in ${name} as text` });
  if (rewrite.escape === '\\' && options.escape === undefined)
    layout.scope.push({ kind: 'reading', text: `read \\" in ${name} as a quote` });
  const emptyRows = original.emptyRows || !['', '"'].includes(rewrite.quote);
  const own = { original: original.path, quote: rewrite.quote };
  return { ...own, path, head, layout, markers: [nullCell, ...original.markers], emptyRows, longRows: true };
}

/** In a file of one column, a blank line is the only way to write NULL. MySQL writes no empty rows. */
function passesOverEmptyRows({ layout, emptyRows }: Skimmed, options: ReadOptions): boolean {
  const keptUnlessTold = layout.names.length === 1 || options.escape === 'mysql';
  return keptUnlessTold ? options.empty_rows === 'skip' : emptyRows && options.empty_rows !== 'keep';
}

export async function inspect(file: DataFile, context: ReadContext): Promise<Part> {
  const skimmed = await standardize(file, context);
  const { path, head, layout, markers, longRows, original, quote } = skimmed;
  if (layout.width > maxColumns) throw new DqError(`${baseName(file)} has more than 20,000 columns.`);
  if (layout.names.some((name) => name.includes('\0'))) {
    throw new DqError(`${baseName(file)} is not UTF-8 text. Set encoding, such as utf-16le, or set format.`);
  }
  requireDistinctNames(layout.names, file, `Rename one, or set fieldnames with skip: ${layout.above || 1}.`);
  const tidied = !isTidy(head, layout);
  const readable = tidied ? await withFolder(copyPath(file.name, context.scratch)) : path;
  if (tidied) {
    context.log(`Copy ${baseName(file)}, with one kind of line break`);
    await writeTidy(path, readable, layout, context.dryRun ? dryRunBytes : Infinity);
  }
  const emptyRows = passesOverEmptyRows(skimmed, context.options);
  return {
    paths: [readable],
    original,
    quote,
    standard: path,
    layout,
    markers,
    tidied,
    emptyRows,
    longRows,
    bytes: head.size,
  };
}

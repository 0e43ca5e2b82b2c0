import type { Display } from '@dq/core';
import { plural } from '@dq/core/support';
import { inert, type TableSummary, tableLines } from '@dq/presentation';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import picocolors from 'picocolors';
import { gap } from './layout.js';
import { indent, statusLabel } from './looks.js';
import { pad, truncate } from './text.js';

const maxListedPasses = 20;
const minNameWidth = 12;
/** With less room than this beside the figures, a cause goes below them. */
const minCauseWidth = 28;

/** Many passes must not push a failure off the screen. */
function listed(tables: TableSummary[], display: Display): TableSummary[] {
  const others = tables.filter(({ status }) => status !== 'pass');
  return display.verbose || tables.length - others.length <= maxListedPasses ? tables : others;
}

/** The summary by table. It is the only place of a table that one side lacks. */
export function renderByTable(all: TableSummary[], display: Display): string[] {
  const paint = picocolors.createColors(display.colour);
  const tables = listed(all, display);
  const { columns, kinds, rows } = tableLines(tables);
  const width = display.width - indent.length;
  const wrap = (text: string, room: number): string[] => wrapAnsi(text, room, { hard: true }).split('\n');
  const [names, ...figures] = columns.flatMap((title, i) => {
    if (title === 'verdict' || title === 'main cause') return [];
    const cells = [title.replace(/ rows$/, ''), ...rows.map((row) => inert(row[i] ?? ''))];
    return {
      cells,
      right: Boolean(kinds?.[i]),
      width: cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), 0),
    };
  });
  const widthOf = (some: typeof figures): number =>
    some.reduce((sum, each) => sum + gap.length + each.width, 0);
  while (figures.length > 0 && minNameWidth + widthOf(figures) > width) figures.pop();
  const nameWidth = Math.min(names?.width ?? 0, width - widthOf(figures));
  const offset = nameWidth + widthOf(figures) + gap.length;
  const causeFits = width - offset >= minCauseWidth;
  const lineAt = (r: number): string[] => {
    const name = names?.cells[r] ?? '';
    const cells = figures.map((figure) => pad(figure.cells[r] ?? '', figure.width, figure.right));
    const unnamed = [pad('', nameWidth), ...cells].join(gap);
    const rest = unnamed.trimStart();
    const blanks = unnamed.length - rest.length;
    // A long name may take the blanks before the figures. A longer one has a line of its own, since a cut one
    // might be another table's.
    const fits = stringWidth(name) <= (rest ? blanks - gap.length : blanks);
    return fits ? [pad(name, blanks) + rest] : [...wrap(name, width), unnamed];
  };
  const linesOf = ({ cause, results }: TableSummary, r: number): string[] => {
    const alone = results.find(({ brief }) => brief?.alone);
    if (alone) return wrap(inert(alone.message), width);
    const lines = lineAt(r + 1);
    if (!cause) return lines;
    const short = truncate(inert(cause), 2 * width);
    if (!causeFits)
      return [...lines, ...wrap(short, width - gap.length).map((line) => gap + paint.dim(line))];
    const last = lines.pop() ?? '';
    return [...lines, ...wrap(short, width - offset).map((line, i) => pad(i ? '' : last, offset) + line)];
  };
  const heading =
    lineAt(0).join('') + (causeFits && columns.includes('main cause') ? `${gap}main cause` : '');
  const unlisted = all.length - tables.length;
  const note = `${plural(unlisted, 'table')} passed; --verbose lists them.`;
  return [
    ...(tables.length ? [indent + paint.dim(heading.trimEnd())] : []),
    ...tables.flatMap((table, r) =>
      linesOf(table, r).map((line, i) =>
        ((i ? indent : statusLabel(table.status, display)) + line).trimEnd(),
      ),
    ),
    ...(unlisted ? [statusLabel('pass', display) + note] : []),
    '',
  ];
}

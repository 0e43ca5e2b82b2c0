import type { Cell, Finding } from '@dq/core';
import { shorten } from '@dq/core/support';
import { type ColumnKind, columnKind, inert, isHistogram, showCell } from '@dq/presentation';

const maxCellLength = 300;

/** What a code host would turn into a link, a mention or an emoji even if it were escaped. */
const linked = /((?:[\w.+-]{0,64}@[\w./-]+|#\d+|:[a-z_+][\w+-]{0,40}:|(?:https?:\/\/|www\.)[^\s|`\\]*)+)/i;

/** An underscore between letters is plain already. */
const active = /[\\`*[\]<>|~&$#]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

/** Text that renders as itself in GitHub's Markdown, anywhere but at the start of a line. */
export function escapeMarkdown(text: string): string {
  return inert(text)
    .split(linked)
    .map((piece, i) => (i % 2 ? `\`${piece}\`` : piece.replace(active, '\\$&')))
    .join('');
}

function renderCell(cell: Cell, kind: ColumnKind | undefined, marked: boolean): string {
  if (isHistogram(cell)) return `\`${cell?.replaceAll(' ', '\u00a0')}\``;
  const shown = showCell(cell, marked ? 'value' : kind);
  const text = cell === null && shown ? '_NULL_' : escapeMarkdown(shorten(shown, maxCellLength));
  return marked ? `**${text}**` : text;
}

export const tableLine = (cells: string[]): string => `| ${cells.join(' | ')} |`;

/** The header and the rule, then one line per row. Marked cells are bold. */
export function findingLines(finding: Finding): string[] {
  const { columns, rows, marks } = finding;
  const kinds = columns.map((_, index) => columnKind(finding, index));
  return [
    tableLine(columns.map(escapeMarkdown)),
    tableLine(kinds.map((kind) => (kind === 'number' ? '--:' : '---'))),
    ...rows.map((row, r) =>
      tableLine(row.map((cell, i) => renderCell(cell, kinds[i], marks?.[r]?.includes(i) ?? false))),
    ),
  ];
}

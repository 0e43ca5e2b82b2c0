import type { Workspace } from '@dq/connector-duckdb';
import type { Cell } from '@dq/core';
import { spreadsheetText } from '@dq/core/support';
import { type Both, sides } from '@dq/equality';
import { listedRows, type WantedKey } from '../judge/listed.js';
import type { LineFile } from '../lines/line-file.js';
import { keyColumns, type RowsPlan } from '../rows/plan.js';
import { isRedacted } from '../rows/redaction.js';

const truths: Record<string, string> = { true: '1', false: '0' };
const isDateOrTime = (text: string): boolean => /^\d+[-/.:]\d+[-/.:]\d/.test(text);
const asNumber = (text: string): number => Number(truths[text.toLowerCase()] ?? text);

/** A spreadsheet may have saved the file again, with numbers and dates in its own spelling. */
function mayBeSame(listed: Cell, current: Cell): boolean {
  if (!listed || !current) return !listed && !current;
  if (listed === current || listed === spreadsheetText(current)) return true;
  return (
    asNumber(listed) === asNumber(current) ||
    (listed.includes('/') && isDateOrTime(listed) && isDateOrTime(current))
  );
}

/**
 * A file of differences does not name its table, but it has its values. A repair changes one side, so the other
 * still holds them. Says whether most of the rows that were looked at hold them on neither side.
 */
export async function seemsOfAnotherTable(
  plan: RowsPlan,
  wanted: WantedKey[],
  files: Both<LineFile>,
  workspace: Workspace,
): Promise<boolean> {
  const positions = wanted.flatMap(({ held }, position) => (held ? position : []));
  if (positions.length === 0) return false;
  const columns = plan.columns.slice(keyColumns(plan).length);
  const [found, recognised] = [new Set<Cell>(), new Set<Cell>()];
  for (const side of sides) {
    for (const [position = null, ...cells] of await listedRows(plan, positions, {
      file: files[side],
      side,
      workspace,
    })) {
      const held = wanted[Number(position)]?.held?.[side] ?? [];
      found.add(position);
      if (columns.every((column, i) => isRedacted(column) || mayBeSame(held[i] ?? null, cells[i] ?? null)))
        recognised.add(position);
    }
  }
  return recognised.size < found.size / 2;
}

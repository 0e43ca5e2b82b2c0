import { hasLongNumber, jsonString } from '@dq/connector-duckdb';
import { type Sql, sql } from '@dq/core';
import { type Contents, holdsAny, isNested, type Member } from './members.js';

/** Past this, the pattern outgrows the memory in which DuckDB matches quickly. */
const maxKeys = 100;

function nested(depth: number): string {
  return String.raw`[\[{](?:[^"\[\]{}]|${jsonString}${depth > 1 ? `|${nested(depth - 1)}` : ''})*[\]}]`;
}

/** Numbers that the member's type is sure to hold. Up to 15 characters, a double keeps every digit. */
function number(member: Member, long: boolean): string {
  if (long) return String.raw`-?\d[\d.eE+-]*`;
  if (!holdsAny(member, /DOUBLE/)) return String.raw`0|-?[1-9]\d{0,14}`;
  const scale = Math.min(member.exact?.scale ?? 0, 13);
  return scale ? String.raw`-?\d{1,${14 - scale}}(?:\.\d{1,${scale}})?` : String.raw`-?\d[\d.]{0,14}`;
}

function value(member: Member, long: boolean): string {
  const forms = [
    'null',
    holdsAny(member, /VARCHAR/) && jsonString,
    holdsAny(member, /BOOLEAN/) && 'true|false',
    holdsAny(member, /INT|DOUBLE/) && number(member, long),
    isNested(member) && nested(4),
  ];
  return forms.filter(Boolean).join('|');
}

/**
 * A test for the lines that add nothing to `contents`: they have its keys in its order, each at most once, with
 * values that its types hold. It takes for granted that the line is valid JSON, which DuckDB's reader has checked.
 */
export function usualLines({ members, long }: Contents): Sql | undefined {
  if (members.length > maxKeys) return undefined;
  const pairs = members.map((member) => {
    const key = JSON.stringify(member.name).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return String.raw`(?:${key}\s*:\s*(?:${value(member, long)})[\s,]*)?`;
  });
  const tests = [sql`regexp_full_match(json, ${String.raw`\{\s*${pairs.join('')}\}`})`];
  if (!long && members.some(isNested)) tests.push(sql`NOT ${hasLongNumber(sql`json`)}`);
  // DuckDB prints a smaller number with an exponent, and no exact type is found for that.
  if (!long && members.some(({ exact }) => exact && exact.scale > 4))
    tests.push(sql`NOT contains(json, '0.0000')`);
  return sql.and(tests);
}

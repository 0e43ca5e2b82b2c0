import { hasLongNumber } from '@dq/connector-duckdb';
import { DqError, type Sql, sql } from '@dq/core';
import { baseName, type ReadContext, requireDistinctNames } from '../relation.js';
import type { DataFile } from '../store.js';

/** What some lines hold under one key. */
export interface Member {
  name: string;
  /** DuckDB's names for the JSON types, without NULL. */
  types: string[];
  /** The narrowest exact type that holds all its numbers. */
  exact?: { native: string; scale: number };
}

export interface Contents {
  members: Member[];
  /** Whether a number may have more digits than a double keeps. */
  long: boolean;
  /** Whether any line that has a key was marked as `odd`. */
  odd: boolean;
}

const maxKeys = 20_000;

export const holdsOnly = ({ types }: Member, pattern: RegExp): boolean =>
  types.every((type) => pattern.test(type));

export const holdsAny = ({ types }: Member, pattern: RegExp): boolean =>
  types.some((type) => pattern.test(type));

export const isNested = (member: Member): boolean => holdsAny(member, /ARRAY|OBJECT/);

/** `lines` is a query for the columns `json` and `odd`. */
export async function findMembers(
  lines: Sql,
  file: DataFile,
  query: ReadContext['query'],
): Promise<Contents> {
  const label = baseName(file);
  const notObject = `A line of ${label} is not a JSON object. Write one object per line.`;
  const found = await query(sql`
    SELECT key, string_agg(DISTINCT nullif(type, 'NULL')), bool_or(long), bool_or(odd), max(copies) FROM (
      SELECT key, type, place, long, odd, count(*) OVER (PARTITION BY layout, key) AS copies FROM (
        SELECT unnest(keys) AS key, unnest(types) AS type, generate_subscripts(keys, 1) AS place, long, odd, layout FROM (
          SELECT *, row_number() OVER () AS layout FROM (
            SELECT CASE WHEN starts_with(json, '{') THEN json_keys(json) ELSE error(${notObject}) END AS keys,
              json_type(json, '$.*') AS types, bool_or(${hasLongNumber(sql`json`)}) AS long, bool_or(odd) AS odd
            FROM (${lines}) GROUP BY ALL))))
    GROUP BY key ORDER BY max(place), key LIMIT ${maxKeys + 1}`);
  if (found.length > maxKeys) throw new DqError(`${label} has more than 20,000 different keys.`);
  const [twice] = found.find(([, , , , copies]) => copies !== '1') ?? [];
  if (twice !== undefined) throw new DqError(`An object in ${label} has the key ${twice} twice. Remove one.`);
  const members = found.map(([name, types]) => ({ name: String(name), types: types?.split(',') ?? [] }));
  requireDistinctNames(
    members.map(({ name }) => name),
    file,
    'Spell the key one way.',
  );
  return {
    members,
    long: found.some(([, , long]) => long === 'true'),
    odd: found.some(([, , , odd]) => odd === 'true'),
  };
}

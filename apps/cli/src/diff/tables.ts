import { statSync } from 'node:fs';
import { type Both, pairTables, type Side } from '@dq/check-compare';
import {
  DqError,
  formatTableName,
  parseSuite,
  parseTableName,
  type TableEntry,
  withDatabases,
  z,
} from '@dq/core';
import type { DiffFlags } from '../commands/diff.js';
import { hosts } from '../support/hosts.js';
import type { ConnectionInput } from '../support/sources.js';
import { timeoutOf } from '../support/values.js';

/** A side with neither is its connection's only table. */
export type TablePair = Both<{ table?: string; query?: string }>;

/** A table without a counterpart, and the name that one would have. */
interface Unpaired {
  table: string;
  missing: string;
  /** Set when a table has that name, but is another table's counterpart. */
  taken?: true;
}

export interface Selection {
  pairs: TablePair[];
  only: Both<Unpaired[]>;
  /** Whether the tables were found by listing both databases. */
  whole: boolean;
}

/** Splits `a=b` outside quotes. A single name stands for both sides. */
function splitPair(text: string): Both<string> {
  const [, source = text, target = source] = /^((?:"[^"]*"|[^="])+)=(.+)$/s.exec(text) ?? [];
  return { source: source.trim(), target: target.trim() };
}

const withPath = z.object({ path: z.string() });
const noTables = { source: [], target: [] };

/** Works out which tables the arguments mean. It lists the databases only when the arguments name no table. */
export async function selectTables(
  connections: Both<ConnectionInput>,
  flags: DiffFlags,
  signal: AbortSignal,
): Promise<Selection> {
  const suite = await parseSuite({ connections }, { hosts });
  const isOneFile = (side: Side): boolean => {
    const { connector, options } = suite.connections.get(side) ?? {};
    const path = withPath.safeParse(options).data?.path;
    return connector?.type === 'files' && !(path && statSync(path, { throwIfNoEntry: false })?.isDirectory());
  };
  const schemas = flags.schema === undefined ? undefined : splitPair(flags.schema);
  const qualified = (side: Side, name: string): string =>
    schemas && parseTableName(name).length === 1 ? `${schemas[side]}.${name}` : name;
  const queries = { source: flags.sourceQuery, target: flags.targetQuery };
  const pairOf = (names: Partial<Both<string>>): TablePair => {
    const reference = (side: Side): TablePair[Side] => {
      if (queries[side] !== undefined) return { query: queries[side] };
      return names[side] === undefined || isOneFile(side) ? {} : { table: qualified(side, names[side]) };
    };
    return { source: reference('source'), target: reference('target') };
  };

  const given = (flags.table ?? []).flatMap((list) => list.match(/(?:"[^"]*"|[^,"]|")+/g) ?? []);
  if (flags.table && given.length === 0) throw new DqError('--table needs a name.');
  const patterns = given.filter((name) => name.includes('%'));
  const maps = (flags.map ?? []).map(splitPair);
  const named = given
    .filter((name) => !name.includes('%'))
    .map((name) => maps.find(({ source }) => source === name.trim()) ?? splitPair(name));
  if (named.length > 0 && patterns.length === 0)
    return { pairs: named.map(pairOf), only: noTables, whole: false };
  const hasQuery = queries.source !== undefined || queries.target !== undefined;
  if (hasQuery || (isOneFile('source') && isOneFile('target')))
    return { pairs: [pairOf({})], only: noTables, whole: false };

  const [source, target] = await withDatabases(suite, { signal, timeout: timeoutOf(flags) }, (databases) => {
    const list = async (side: Side): Promise<TableEntry[]> =>
      (await databases.get(side)).listTables(
        schemas && !isOneFile(side) ? parseTableName(schemas[side]) : undefined,
      );
    return Promise.all([list('source'), list('target')]);
  });
  const listed = { source, target };

  const fileSide = (['source', 'target'] as const).find(isOneFile);
  if (fileSide) {
    const [only, second] = listed[fileSide === 'source' ? 'target' : 'source'];
    const name = formatTableName((only && !second ? only : listed[fileSide][0])?.name ?? []);
    return { pairs: [pairOf({ source: name, target: name })], only: noTables, whole: false };
  }
  const mappings = [...new Set([...named, ...maps])].map((pair) => ({
    source: qualified('source', pair.source),
    target: qualified('target', pair.target),
  }));
  const choice = {
    include: patterns,
    exclude: flags.excludeTable,
    mappings,
    withinSchemas: schemas !== undefined,
  };
  const { pairs, only } = pairTables(listed, choice);
  if (pairs.length + only.source.length + only.target.length === 0) {
    throw new DqError('There is no table to compare. Check the connections, and any patterns.');
  }
  const unpaired = (side: Side, other: Side): Unpaired[] => {
    const names = new Set(listed[other].map(({ name }) => formatTableName(name).toLowerCase()));
    return only[side].map((table) => {
      const missing = schemas ? qualified(other, formatTableName(parseTableName(table).slice(-1))) : table;
      return { table, missing, ...(names.has(missing.toLowerCase()) && { taken: true }) };
    });
  };
  return {
    pairs: pairs.map((pair) => ({ source: { table: pair.source }, target: { table: pair.target } })),
    only: { source: unpaired('source', 'target'), target: unpaired('target', 'source') },
    whole: true,
  };
}

import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { inWorkspace } from '@dq/connector-duckdb';
import { type Cell, failedChecksColumn, type Sql, sql } from '@dq/core';
import { decodeRows, present } from '@dq/core/support';
import { type DataFile, isJsonFile } from '../store.js';
import { createLocator, type RowSource, shortNames, type TextFormat, writeTextSplit } from './text.js';

interface JsonFiles {
  files: DataFile[];
  /** Of each file, as plain UTF-8. */
  paths: string[];
  /** The arguments of DuckDB's readers. */
  source: Sql;
  /** Set where each file is one array. */
  isList: boolean;
}

function withFailedChecks(object: string, failed: string): string {
  const members = object.slice(0, object.lastIndexOf('}')).trimEnd();
  return `${members}${members.endsWith('{') ? '' : ','}"${failedChecksColumn}":${JSON.stringify(failed)}}`;
}

export function jsonSource({ files, paths, source, isList }: JsonFiles): RowSource {
  // In a .json file, a row may take many lines or share one.
  const byLine = !isList && !files.some(({ name }) => isJsonFile(name));
  const names = shortNames(files);
  const locateLines = createLocator(async function* () {
    for (const [i, path] of paths.entries()) {
      const input = createReadStream(path);
      const file = present(names[i]);
      let line = 0;
      try {
        for await (const text of createInterface({ input, crlfDelay: Infinity })) {
          line++;
          if (text.trim()) yield { file, lines: [line] };
        }
      } finally {
        input.destroy();
      }
    }
  });
  const [only, another] = names;
  const format: TextFormat<Cell[]> = {
    encoding: 'utf8',
    heads: isList ? { good: '[\n', bad: '[\n' } : { good: '', bad: '' },
    ...(isList && { between: ',\n', tail: '\n]\n' }),
    spell([, object], failed) {
      const text = object ?? 'null';
      return (failed === null ? text : withFailedChecks(text, failed)) + (isList ? '' : '\n');
    },
  };
  return {
    unit: byLine ? 'line' : 'row',
    extension: /(\.(jsonl?|ndjson))(\.gz)?$/i.exec(present(only))?.[1] ?? (isList ? '.json' : '.jsonl'),
    locate: byLine
      ? locateLines
      : async (places) => places.map((at) => (another ? undefined : { file: present(only), at })),
    split: (verdicts, outputs, signal) =>
      inWorkspace(
        signal,
        (workspace) => {
          // DuckDB gives each object as the file spells it.
          const objects = workspace.export(sql`SELECT 1 AS filler, json FROM read_json_objects(${source})`);
          return writeTextSplit(decodeRows(objects), verdicts, format, outputs);
        },
        { spillEarly: true },
      ),
  };
}

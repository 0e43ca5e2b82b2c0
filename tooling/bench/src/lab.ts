import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Server, startClickhouse } from '@dq/servers';
import type { Benchmark, Workbench } from './benchmark.js';
import type { Table } from './data/table.js';
import type { BenchEngine } from './engines/engine.js';
import { mysql } from './engines/mysql.js';
import { postgres } from './engines/postgres.js';
import { type Link, openLink } from './link.js';
import { cacheFolder } from './paths.js';

/** Owns the servers and links, each started when a benchmark first asks for it. */
export interface Lab {
  workbench(benchmark: Benchmark): Workbench;
  /** Shell lines that point later runs at the servers started here. */
  exports(): string[];
  close(): Promise<void>;
}

export function openLab(customRows: number | undefined): Lab {
  const servers = new Map<BenchEngine, Server>();
  const links: Link[] = [];
  let clickhouse: Server | undefined;
  // Data of another size lives apart, so that it does not displace the standard data.
  const suffix = customRows === undefined ? '' : `_${customRows}`;

  async function serverUrl(engine: BenchEngine): Promise<string> {
    const known = process.env[engine.variable] || servers.get(engine)?.url;
    if (known) return known;
    if (!engine.server.installed()) {
      throw new Error(
        `${engine.server.name} is missing. Set ${engine.variable}, or: ${engine.server.install}`,
      );
    }
    const server = await engine.server.start(engine.settings);
    servers.set(engine, server);
    return server.url;
  }

  async function load(engine: BenchEngine, database: string, tables: Table[]): Promise<string> {
    return engine.load(await serverUrl(engine), `dq_bench_${database}${suffix}`, tables);
  }

  return {
    workbench(benchmark) {
      const folder = cacheFolder('work', benchmark.name + suffix);
      return {
        rows: customRows ?? benchmark.rows ?? 0,
        folder,
        writeJson(name, value) {
          const path = join(folder, name);
          writeFileSync(path, JSON.stringify(value, null, 2));
          return path;
        },
        postgres: (database, tables) => load(postgres, database, tables),
        mysql: (database, tables) => load(mysql, database, tables),
        async clickhouse() {
          clickhouse ??= await startClickhouse();
          return clickhouse.url;
        },
        async throttle(url, speed) {
          const link = await openLink(url, speed);
          links.push(link);
          return link;
        },
      };
    },
    exports: () => [...servers].map(([engine, server]) => `export ${engine.variable}=${server.url}`),
    async close() {
      for (const link of links) link.close();
      await Promise.all([...servers.values(), clickhouse].map((server) => server?.stop()));
    },
  };
}

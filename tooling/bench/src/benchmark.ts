import type { Table } from './data/table.js';
import type { Link, Speed } from './link.js';
import type { Venv } from './venv.js';

/** A file in `benchmarks/` exports a list of these as `benchmarks`, and is found by itself. */
export interface Benchmark {
  name: string;
  about: string;
  /** The size of the data, unless `--rows` says otherwise. */
  rows?: number;
  /** How often each side runs, unless `--runs` says otherwise. */
  runs?: number;
  target: Target;
  /** Makes the data and the commands. Not timed. */
  prepare(workbench: Workbench): Promise<Contest>;
}

interface Target {
  /** The least that the peer's time divided by dq's may be. */
  speedup?: number;
  /** The most memory that dq may hold. */
  megabytes?: number;
  /** The longest that dq may take. */
  seconds?: number;
}

export interface Workbench {
  rows: number;
  /** The working folder of both commands. */
  folder: string;
  /** Writes a file into `folder` and returns its path. JSON is also YAML. */
  writeJson(name: string, value: unknown): string;
  /** Returns the URL of a database that holds the tables. */
  postgres(database: string, tables: Table[]): Promise<string>;
  mysql(database: string, tables: Table[]): Promise<string>;
  /** Returns the URL of a ClickHouse server that lasts for this run. */
  clickhouse(): Promise<string>;
  /** Opens a slow link to the server of `url`. It lasts as long as the servers. */
  throttle(url: string, speed?: Speed): Promise<Link>;
}

export interface Contest {
  dq: Contender;
  peer?: Contender;
  /** The link whose bytes are counted, and the most that dq may move over it. */
  traffic?: { link: Link; maxBytes: number };
}

export interface Contender {
  label: string;
  command: string[];
  /** The rows that it reads of each table, if its CPU time for each million is wanted. */
  rows?: number;
  /** Installed before the first run, and put first on the PATH. */
  venv?: Venv;
  /** Throws unless the run found the right answer. */
  verify(output: Output): void;
  /** The time of the part that counts, where the command times that itself. */
  secondsIn?(output: Output): number;
}

export interface Output {
  exitCode: number;
  stdout: string;
  stderr: string;
}

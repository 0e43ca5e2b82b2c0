import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dataFolder, enginesFolder, launch } from '@dq/servers';
import getPort from 'get-port';
import { afterAll } from 'vitest';

const venv = join(enginesFolder, 'warehouses');

/** Why the emulators cannot run here. */
export function whyMissing(): string | undefined {
  if (existsSync(join(venv, 'zetasql.cwasm'))) return undefined;
  const reason =
    'The Snowflake and BigQuery emulators are not installed. Get them with: bash .ci/install/warehouses.sh';
  if (process.env.DQ_REQUIRE_ENGINES) throw new Error(reason);
  console.warn(reason);
  return reason;
}

async function start(name: string): Promise<{ url: string; stop(): Promise<void> }> {
  // The server's account may be unable to read the checkout.
  const folder = dataFolder(name);
  cpSync(fileURLToPath(new URL('../python', import.meta.url)), folder, { recursive: true });
  const port = await getPort({ host: '127.0.0.1' });
  const program = join(venv, 'bin', 'python');
  const stop = await launch({
    program,
    args: [`${name}.py`, String(port)],
    folder,
    ready: /^ready/m,
    stopSignal: 'SIGKILL',
  });
  return { url: `http://127.0.0.1:${port}`, stop };
}

/** Gives the emulator's address. It starts on first use, and stops after the file's tests. */
export function useEmulator(name: 'snowflake' | 'bigquery'): () => Promise<string> {
  let started: ReturnType<typeof start> | undefined;
  afterAll(async () => (await started)?.stop());
  return async () => {
    started ??= start(name);
    return (await started).url;
  };
}

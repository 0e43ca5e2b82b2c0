import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { dataFolder, enginesFolder, launch, type Server } from './process.js';

const python = join(enginesFolder, 'clickhouse', 'bin', 'python');
const password = 'dq-test-password';

export const hasClickhouse = (): boolean => existsSync(python);

/** ClickHouse's engine behind its HTTP interface. Accounts that tests create have the password in `url`. */
export async function startClickhouse(): Promise<Server> {
  const folder = dataFolder('clickhouse');
  const port = await getPort({ host: '127.0.0.1' });
  // The server's account may not be able to read the checkout.
  copyFileSync(new URL('../python/clickhouse.py', import.meta.url), join(folder, 'server.py'));
  const stop = await launch({
    program: python,
    args: ['-B', 'server.py', String(port), password],
    folder,
    ready: /Ready for connections/,
    stopSignal: 'SIGKILL',
    // The zone is not UTC, so that nothing can rely on that.
    env: { DO_NOT_TRACK: '1', TZ: 'Asia/Kolkata' },
  });
  return { url: `clickhouse://default:${password}@127.0.0.1:${port}/default`, port, stop };
}

import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import getPort from 'get-port';
import { dataFolder, type Engine, findProgram, hasFailed, launch, pidIn, runProgram } from './process.js';

const debian = '/usr/lib/postgresql';
const password = 'dq-test-password';

export function findPostgresProgram(program: string): string | undefined {
  const versions = existsSync(debian) ? readdirSync(debian).reverse() : [];
  const folders = versions.map((version) => join(debian, version, 'bin'));
  return findProgram('postgres', program, folders);
}

export const postgres: Engine = {
  name: 'postgres',
  install: 'apt-get install postgresql, or brew install postgresql',
  installed: () => !hasFailed('postgres') && findPostgresProgram('initdb') !== undefined,
  async start(settings = []) {
    const initdb = findPostgresProgram('initdb') ?? 'initdb';
    const folder = dataFolder('postgres');
    const port = await getPort({ host: '127.0.0.1' });
    writeFileSync(join(folder, 'password'), password);
    const init = '-D data -U dq -A scram-sha-256 --pwfile=password -E UTF8 --locale=C --no-sync';
    await runProgram(initdb, init.split(' '), folder);
    const listen = `-D data -h 127.0.0.1 -p ${port} -c unix_socket_directories=`;
    const stop = await launch({
      program: join(dirname(initdb), 'postgres'),
      args: [...`${listen} -c fsync=off -c max_connections=300`.split(' '), ...settings],
      folder,
      ready: /ready to accept connections/,
      stopSignal: 'SIGQUIT',
    });
    const pid = pidIn(join(folder, 'data', 'postmaster.pid'));
    return { url: `postgres://dq:${password}@127.0.0.1:${port}/postgres`, port, pid, stop };
  },
};

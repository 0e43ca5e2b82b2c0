import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import {
  type DatabaseServer,
  dataFolder,
  type Engine,
  findProgram,
  hasFailed,
  launch,
  pidIn,
  runProgram,
} from './process.js';

const password = 'dq-test-password';
const createUser = `CREATE USER 'dq'@'%' IDENTIFIED BY '${password}';
GRANT ALL ON *.* TO 'dq'@'%' WITH GRANT OPTION;
`;

async function serve(
  program: string,
  folder: string,
  settings: string[],
  ready: RegExp,
): Promise<DatabaseServer> {
  const port = await getPort({ host: '127.0.0.1' });
  writeFileSync(join(folder, 'init.sql'), createUser);
  const stop = await launch({
    program,
    args: [
      '--no-defaults',
      `--datadir=${join(folder, 'data')}`,
      `--socket=${join(folder, 'socket')}`,
      `--init-file=${join(folder, 'init.sql')}`,
      `--pid-file=${join(folder, 'pid')}`,
      `--port=${port}`,
      '--bind-address=127.0.0.1',
      '--skip-name-resolve',
      '--local-infile=1',
      '--max-connections=300',
      '--innodb-flush-log-at-trx-commit=0',
      ...settings,
    ],
    folder,
    ready,
    stopSignal: 'SIGKILL',
  });
  return {
    url: `mysql://dq:${password}@127.0.0.1:${port}/mysql`,
    port,
    pid: pidIn(join(folder, 'pid')),
    stop,
  };
}

export const mysql: Engine = {
  name: 'mysql',
  install: 'micromamba create -p /opt/dq-engines/mysql -c conda-forge mysql-server',
  // MariaDB also installs a `mysqld`, but only MySQL has `ibd2sdi`.
  installed: () =>
    !hasFailed('mysql') && ['mysqld', 'ibd2sdi'].every((program) => findProgram('mysql', program)),
  async start(settings = []) {
    const program = findProgram('mysql', 'mysqld') ?? 'mysqld';
    const folder = dataFolder('mysql');
    const init = ['--no-defaults', '--initialize-insecure', `--datadir=${join(folder, 'data')}`];
    await runProgram(program, init, folder);
    return serve(program, folder, ['--mysqlx=OFF', '--skip-log-bin', ...settings], /ready for connections/);
  },
};

const findMariadb = (): string | undefined => findProgram('mariadb', 'mariadbd', ['/usr/sbin']);

export const mariadb: Engine = {
  name: 'mariadb',
  install: 'apt-get install mariadb-server, or brew install mariadb',
  installed: () => !hasFailed('mariadb') && findMariadb() !== undefined,
  async start(settings = []) {
    const folder = dataFolder('mariadb');
    const init = ['--no-defaults', '--skip-test-db', `--datadir=${join(folder, 'data')}`];
    await runProgram(
      findProgram('mariadb', 'mariadb-install-db', ['/usr/bin']) ?? 'mariadb-install-db',
      init,
      folder,
    );
    const args = ['--character-set-server=utf8mb4', ...settings];
    return serve(findMariadb() ?? 'mariadbd', folder, args, /ready for connections/);
  },
};

import { createHmac, pbkdf2Sync } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataFolder, enginesFolder, findProgram, launch, runProgram } from '@dq/servers';
import getPort from 'get-port';

const prefix = join(enginesFolder, 'trino');
const home = join(prefix, 'opt/trino-server');
const plugins = ['memory', 'postgresql', 'mysql', 'password-authenticators'];
const jwtKey = Buffer.alloc(64, 'dq-test-key');

export const password = 'dq-test-password';
export const install = `micromamba create -p ${prefix} -c conda-forge trino-server=434`;
export const installed = (): boolean => existsSync(home);

export interface Coordinator {
  /** Plain HTTP, which asks for no password. */
  url: string;
  /** A dq URL for the HTTPS port, which takes `password` or a token from `signToken`. */
  tlsUrl: string;
  stop(): Promise<void>;
}

/** A JSON Web Token for the user `dq`. */
export function signToken(secondsToLive: number): string {
  const claims = { sub: 'dq', exp: Math.floor(Date.now() / 1000) + secondsToLive };
  const body = [{ alg: 'HS256' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${body}.${createHmac('sha256', jwtKey).update(body).digest('base64url')}`;
}

function writeFiles(folder: string, files: Record<string, string[]>): void {
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  }
}

function startNode(name: string, folder: string, settings: string[]): Promise<() => Promise<void>> {
  mkdirSync(join(folder, 'plugin'));
  for (const plugin of plugins) symlinkSync(join(home, 'plugin', plugin), join(folder, 'plugin', plugin));
  writeFiles(folder, {
    'etc/config.properties': [
      `node.id=${name}`,
      'node.environment=test',
      'node.bind-ip=127.0.0.1',
      'node.internal-address=127.0.0.1',
      'plugin.dir=plugin',
      'catalog.management=dynamic',
      'internal-communication.shared-secret=dq-test-secret',
      'http-server.log.enabled=false',
      'task.concurrency=1',
      ...settings,
    ],
  });
  const jvm = '-Xms1g -Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8';
  return launch({
    program: join(prefix, 'lib/jvm/bin/java'),
    args: [
      ...jvm.split(' '),
      '-XX:ReservedCodeCacheSize=256m',
      // Trino loads and generates classes all the time. These spare it full collections, verifying, and stack traces.
      '-XX:MetaspaceSize=512m',
      ...['-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote'],
      '-Dguice_include_stack_traces=OFF',
      '-Dguice_bytecode_gen_option=DISABLED',
      '-Djdk.attach.allowAttachSelf=true',
      // No verdict may depend on the server's zone. It is an offset, because a new MySQL knows no zone by name.
      '-Duser.timezone=GMT+09:00',
      '-Dconfig=etc/config.properties',
      ...['-cp', join(home, 'lib/*'), 'io.trino.server.TrinoServer'],
    ],
    folder,
    ready: /SERVER STARTED/,
    stopSignal: 'SIGKILL',
  });
}

/** Starts a coordinator that also does work. Its catalogs `memory` and `awsdatacatalog` are empty. */
export async function startCoordinator(): Promise<Coordinator> {
  const folder = dataFolder('trino');
  const port = await getPort({ host: '127.0.0.1' });
  const tlsPort = await getPort({ host: '127.0.0.1' });
  const certify =
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=dq -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out key.pem';
  const openssl = findProgram('trino', 'openssl') ?? 'openssl';
  await runProgram(openssl, certify.split(' '), folder);
  await runProgram(openssl, 'x509 -in key.pem -out ca.pem'.split(' '), folder);
  const salt = Buffer.from('dq-test-salt');
  const hash = pbkdf2Sync(password, salt, 1000, 64, 'sha1');
  writeFiles(folder, {
    'etc/catalog/memory.properties': ['connector.name=memory'],
    'etc/catalog/awsdatacatalog.properties': ['connector.name=memory'],
    'etc/password-authenticator.properties': [
      'password-authenticator.name=file',
      'file.password-file=etc/passwords',
    ],
    'etc/passwords': [`dq:1000:${salt.toString('hex')}:${hash.toString('hex')}`],
    'etc/jwt.key': [jwtKey.toString('base64')],
  });
  // `CREATE CATALOG` writes here, and the server may run as another user.
  chmodSync(join(folder, 'etc/catalog'), 0o777);
  const url = `http://127.0.0.1:${port}`;
  const stop = await startNode('coordinator', folder, [
    'coordinator=true',
    `discovery.uri=${url}`,
    `http-server.http.port=${port}`,
    'http-server.https.enabled=true',
    `http-server.https.port=${tlsPort}`,
    'http-server.https.keystore.path=key.pem',
    'http-server.authentication.type=PASSWORD,JWT',
    'http-server.authentication.jwt.key-file=etc/jwt.key',
    'http-server.authentication.allow-insecure-over-http=true',
  ]);
  return { url, tlsUrl: `trino://dq@127.0.0.1:${tlsPort}?ssl_ca=${join(folder, 'ca.pem')}`, stop };
}

/** Starts a node named `worker`, which joins the coordinator at `url`. Returns the function that stops it. */
export async function startWorker(url: string): Promise<() => Promise<void>> {
  const port = await getPort({ host: '127.0.0.1' });
  const settings = ['coordinator=false', `discovery.uri=${url}`, `http-server.http.port=${port}`];
  return startNode('worker', dataFolder('trino'), settings);
}

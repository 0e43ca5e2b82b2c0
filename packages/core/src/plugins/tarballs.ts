import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { peersOf } from './packages.js';

/** A connector lists its aliases itself, which is no help while it is missing. */
const aliases = new Map([
  ['postgresql', 'postgres'],
  ['mariadb', 'mysql'],
  ['sqlserver', 'mssql'],
  ['ado.net', 'mssql'],
  ['awsathena', 'athena'],
  ['gs', 'gcs'],
  ['s3a', 's3'],
  ['s3parquet', 's3'],
]);

/** The flag with which npm installs beside `host`. A global install is in no project. */
function besideFlag(host: string): string {
  const [project = host] = host.split(`${sep}node_modules${sep}`);
  return existsSync(join(project, 'package.json')) ? `--prefix "${project}"` : '--global';
}

/** For one of dq's own connectors that is not installed: the command that installs it. */
export function tarballAdvice(type: string, hosts: readonly string[]): string | undefined {
  const name = `connector-${aliases.get(type) ?? type}`;
  const host = hosts.find((each) => peersOf(each).includes(`@dq/${name}`));
  if (!host) return undefined;
  const install = `npm install ${besideFlag(host)} ./tarballs/dq-${name}-*.tgz`;
  return `@dq/${name} is not installed. In your clone of dq, run: npm run tarballs -- ${name} && ${install}`;
}

import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { peersOf } from './packages.js';

/** The flag with which npm installs beside `host`. A global install is in no project. */
function besideFlag(host: string): string {
  const [project = host] = host.split(`${sep}node_modules${sep}`);
  return existsSync(join(project, 'package.json')) ? `--prefix "${project}"` : '--global';
}

/** For one of dq's own connectors that is not installed: the command that installs it. */
export function tarballAdvice(type: string, hosts: readonly string[]): string | undefined {
  for (const host of hosts) {
    const { peers, aliases } = peersOf(host);
    const name = `connector-${Object.hasOwn(aliases, type) ? aliases[type] : type}`;
    if (!peers.includes(`@dq/${name}`)) continue;
    const install = `npm install ${besideFlag(host)} ./tarballs/dq-${name}-*.tgz`;
    return `@dq/${name} is not installed. In your clone of dq, run: npm run tarballs -- ${name} && ${install}`;
  }
  return undefined;
}

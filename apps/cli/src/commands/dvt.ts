import type { RawCommand } from '../command.js';

/** The command line from the command on. DVT's `--verbose` and `--log-level` come before it. */
function fromCommand(args: string[]): string[] {
  let at = 0;
  for (;;) {
    const arg = args[at] ?? '';
    if (/^(-v|--verb\w*|(-ll|--log[\w-]*)=.*)$/.test(arg)) at += 1;
    else if (/^(-ll|--log[\w-]*)$/.test(arg)) at += 2;
    else return args.slice(at);
  }
}

/** With `isDvts`, dq has a command of the same name, and the arguments tell which is meant. */
function command(usage: string, isDvts?: (rest: string[], args: string[]) => boolean): RawCommand {
  return {
    usage,
    order: 200,
    replaces: isDvts ? undefined : 'DVT',
    claims(args) {
      const [name, ...rest] = fromCommand(args);
      return name === usage && (isDvts?.(rest, args) ?? true);
    },
    runRaw: async (args, signal) => (await import('../actions/dvt.js')).dvt(args, signal),
  };
}

/** dq's own parser reads `connections`, unless a flag is one that only DVT has. */
function hasDvtConnectionFlags([action = '']: string[], args: string[]): boolean {
  const flags = args.filter((arg) => arg.startsWith('-')).map((arg) => arg.replace(/=.*/s, ''));
  if (flags.includes('--help') || flags.includes('-h')) return false;
  const isOwn = (flag: string): boolean =>
    flag === '--verbose' || (flag === '--format' && action === 'describe');
  return ['add', 'list', 'describe', 'delete'].includes(action) && !flags.every(isOwn);
}

export default [
  command('validate'),
  command('configs'),
  command('generate-table-partitions'),
  command('find-tables'),
  command('connections', hasDvtConnectionFlags),
  command('query', (rest) => rest.some((arg) => /^(-c|-q|--conn|--query)(=|$)/.test(arg))),
];

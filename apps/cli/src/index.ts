import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import type { Command, CommandGroup, ExitCode, RawCommand } from './command.js';
import { exit, guardProcess } from './support/process.js';

/** Each file in `commands/` exports one of these, or a list. */
type Entry = Command | CommandGroup | RawCommand;

const maxHelpWidth = 100;

const commands = Object.values(
  import.meta.glob<Entry | Entry[]>('./commands/*.ts', { eager: true, import: 'default' }),
)
  .flat()
  .sort(({ order: a = 0 }, { order: b = 0 }) => a - b);

const nameOf = ({ usage }: Entry): string => usage.replace(/ .*/, '');

/** The end of `dq --help`, which must fit a screen of 24 lines. */
function overview(): string {
  const replaced = commands.filter(({ replaces }) => replaces);
  const tools = [...new Set(replaced.map(({ replaces }) => replaces))].map((tool) => {
    const names = replaced.filter(({ replaces }) => replaces === tool).map(nameOf);
    return `${tool}: ${names.join(', ')}.`;
  });
  return `From ${tools.join(' From ')}\ndq <command> --help gives flags and examples, and dq --version the version.\n`;
}

/** Whether an error that ends the command comes with its stack. */
let verbose = false;

async function dispatch(args: string[], signal: AbortSignal): Promise<ExitCode> {
  for (const command of commands) {
    if (!('claims' in command && command.claims(args))) continue;
    verbose = args.some((arg) => /^(-v|--verb\w*)$/.test(arg));
    return command.runRaw(args, signal);
  }
  const parsed = commands.filter((command): command is Command | CommandGroup => !('claims' in command));
  const named = parsed.some((command) =>
    [nameOf(command), ...(command.aliases ?? [])].includes(args[0] ?? ''),
  );
  let code: ExitCode = 0;
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const parser = yargs(args)
    .scriptName('dq')
    .usage('Checks that data is good, and that it arrived intact.\nUsage: dq <command> [options]')
    .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
    .detectLocale(false)
    .version(version)
    .alias('help', 'h')
    .option('verbose', { type: 'boolean', describe: 'Show the stack of an error' })
    .completion('completion', 'Print a completion script for bash or zsh')
    .epilogue(
      `${named ? '' : overview()}Exit codes: 0 nothing failed, 1 a check failed, 2 something was not checked.`,
    )
    .wrap(Math.min(process.stdout.columns || 80, maxHelpWidth))
    .demandCommand(1, 'Name a command')
    .recommendCommands()
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      const command = named ? `${args[0]} ` : '';
      throw message ? new Error(`${message.replace(/(?<=[^?.])$/, '.')} See dq ${command}--help.`) : error;
    });
  if (!named) parser.hide('help').hide('version').hide('verbose');
  const listActions = async (group: Argv, { commands, examples }: CommandGroup): Promise<Argv> =>
    (await commands())
      .reduce(register, group)
      .example(examples.map((example) => [example]))
      .demandCommand(1, 'Name an action');
  const register = (parent: Argv, entry: Command | CommandGroup): Argv =>
    parent.command({
      command: [entry.usage, ...(entry.aliases ?? [])],
      describe: (named || !entry.replaces) && entry.summary,
      builder: 'flags' in entry ? entry.flags : (group) => listActions(group, entry),
      async handler(given) {
        verbose = given.verbose === true;
        if ('run' in entry) code = await entry.run(given, signal);
      },
    });
  for (const command of parsed) register(parser, command);
  await parser.parseAsync();
  return code;
}

/** Runs the command line, and ends the process. */
export async function main(args: string[]): Promise<void> {
  const fail = async (error: unknown): Promise<ExitCode> => {
    await import('./support/output.js').then(
      ({ printError }) => printError(error, args, verbose),
      (broken: Error) => process.stderr.write(`dq: The installation is damaged: ${broken.message}\n`),
    );
    return 2;
  };
  const signal = guardProcess((error) => fail(error).then(exit));
  await exit(await dispatch(args, signal).catch(fail));
}

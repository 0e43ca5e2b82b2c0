import { DqError } from '@dq/core';
import { suggest } from '@dq/core/support';

export interface Flag {
  /** The long spelling without its dashes. */
  name: string;
  /** The spelling with one dash, without it. */
  short?: string;
  /** What the value is called in the help. A switch has none. */
  value?: string;
  about: string;
  /** Every use counts. Of any other flag only the last does. */
  repeats?: boolean;
}

export interface Grammar {
  about: string;
  /** The arguments of an example. A command with subcommands shows theirs. */
  example?: string;
  flags?: Flag[];
  commands?: Record<string, Grammar>;
  /** The words that may follow, as the help shows them. */
  words?: string;
  /** Also takes `--any-name VALUE`. */
  open?: boolean;
  /** Of each list, exactly one flag must be given. */
  needs?: string[][];
  /** Of each list, at most one flag may be given. */
  excludes?: string[][];
}

export interface Arguments {
  /** The command and its subcommands. */
  path: string[];
  words: string[];
  /** By long name. A switch has an empty text. */
  values: Map<string, string>;
  lists: Map<string, string[]>;
  /** Flags whose earlier value a later one replaced. */
  overridden: string[];
  /** Set when the user asked for help. */
  help?: string;
}

const helpFlag: Flag = { name: 'help', short: 'h', about: 'Show this help' };

const spellings = ({ name, short }: Flag): string[] => [`--${name}`, ...(short ? [`-${short}`] : [])];

/** As in Python's argparse: an exact spelling, else the only flag that starts so. Inner commands' flags come first. */
function findFlag(typed: string, levels: Flag[][]): Flag | undefined {
  const exact = levels.flat().find((flag) => spellings(flag).includes(typed));
  if (exact) return exact;
  for (const flags of levels) {
    const found = flags.filter((flag) => spellings(flag).some((spelling) => spelling.startsWith(typed)));
    if (found.length > 1)
      throw new DqError(`${typed} could be ${found.map(({ name }) => `--${name}`).join(' or ')}.`);
    if (found[0]) return found[0];
  }
  return undefined;
}

function examplesOf(path: string[], { example, commands = {} }: Grammar): string[] {
  if (example) return [['dq', ...path, example].join(' ')];
  return Object.entries(commands).flatMap(([name, command]) => examplesOf([...path, name], command));
}

function helpOf(path: string[], grammar: Grammar, flags: Flag[]): string {
  const { about, commands = {}, words, needs = [] } = grammar;
  const section = (title: string, rows: string[][]): string[] => {
    const width = Math.max(0, ...rows.map(([left = '']) => left.length));
    return rows.length
      ? [`${title}:\n${rows.map(([left = '', right]) => `  ${left.padEnd(width)}  ${right}`).join('\n')}`]
      : [];
  };
  const subcommands = Object.entries(commands).map(([name, command]) => [name, command.about]);
  const options = flags.map((flag) => [
    [spellings(flag).join(', '), flag.value].join(' ').trim(),
    flag.about,
  ]);
  const usage = ['dq', ...path, subcommands.length > 0 && '<command>', words, '[options]'].filter(Boolean);
  const required = needs.map((names) => names.map((name) => `--${name}`).join(' or '));
  return `${[
    `${about}.`,
    `Usage: ${usage.join(' ')}`,
    ...section('Commands', subcommands),
    ...(required.length ? [`Required: ${required.join('; ')}`] : []),
    ...section('Options', options),
    ['Examples:', ...examplesOf(path, grammar)].join('\n  '),
  ].join('\n\n')}\n`;
}

function checkComplete({ commands, needs = [], excludes = [] }: Grammar, { values }: Arguments): void {
  if (commands) throw new DqError(`Name a command: ${Object.keys(commands).join(', ')}.`);
  const dashed = (names: string[], word: string): string => names.map((name) => `--${name}`).join(word);
  for (const names of [...needs, ...excludes]) {
    const given = names.filter((name) => values.has(name));
    if (given.length > 1) throw new DqError(`Give only one of ${dashed(given, ' and ')}.`);
  }
  const missing = needs.filter((names) => !names.some((name) => values.has(name)));
  if (missing.length)
    throw new DqError(`Add ${missing.map((names) => dashed(names, ' or ')).join(', and ')}.`);
}

const isFlag = (arg: string): boolean => /^--?[a-z][\w-]*(=|$)/i.test(arg);

function read(args: string[], root: Grammar, parsed: Arguments): void {
  const { path, words, values, lists, overridden } = parsed;
  const levels = [[...(root.flags ?? []), helpFlag]];
  const rest = [...args];
  let grammar = root;
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (!isFlag(arg)) {
      const { commands = {} } = grammar;
      const next = Object.hasOwn(commands, arg) ? commands[arg] : undefined;
      if (next) {
        grammar = next;
        path.push(arg);
        levels.unshift(next.flags ?? []);
      } else if (grammar.words) words.push(arg);
      else if (grammar.commands)
        throw new DqError(`There is no command ${arg}.${suggest(arg, Object.keys(commands))}`);
      else
        throw new DqError(`${arg} belongs to no flag. Put quotes around '*' and around a value with spaces.`);
      continue;
    }
    const [typed = arg, attached] = arg.split(/=(.*)/s);
    const unlisted =
      grammar.open && typed.startsWith('--')
        ? { name: typed.slice(2), value: 'VALUE', about: '' }
        : undefined;
    const flag: Flag | undefined = findFlag(typed, levels) ?? unlisted;
    if (!flag)
      throw new DqError(`There is no flag ${typed}.${suggest(typed, levels.flat().flatMap(spellings))}`);
    if (flag === helpFlag) {
      parsed.help = helpOf(path, grammar, levels.flat());
      return;
    }
    if (!flag.value && attached !== undefined) throw new DqError(`--${flag.name} takes no value.`);
    const value = flag.value ? (attached ?? (isFlag(rest[0] ?? '') ? undefined : rest.shift())) : '';
    // An unset shell variable gives an empty value, and going on without the flag would check something else.
    if (value === undefined || (flag.value && !value.trim() && !grammar.open))
      throw new DqError(`--${flag.name} needs a value.`);
    if (flag.repeats) lists.set(flag.name, [...(lists.get(flag.name) ?? []), value]);
    else if ((values.get(flag.name) ?? value) !== value) overridden.push(flag.name);
    values.set(flag.name, value);
  }
  checkComplete(grammar, parsed);
}

export function parseArguments(args: string[], root: Grammar): Arguments {
  const parsed: Arguments = { path: [], words: [], values: new Map(), lists: new Map(), overridden: [] };
  try {
    read(args, root, parsed);
  } catch (error) {
    if (!(error instanceof DqError)) throw error;
    throw new DqError(`${error.message} See ${['dq', ...parsed.path].join(' ')} --help.`, { cause: error });
  }
  return parsed;
}

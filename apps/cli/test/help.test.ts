import { dq } from '@dq/fixtures';
import { expect, test } from 'vitest';

const helpOf = async (command) => (await dq([...command.split(' '), '--help'])).stdout;
const listedIn = (help) => [...help.matchAll(/^ {2}dq ((?:[a-z-]+ )+)/gm)].map(([, name]) => name.trim());

test('the help of every command has an example of that command', async () => {
  const overview = (await dq(['--help'])).stdout;
  const replaced = overview.slice(overview.indexOf('From '), overview.lastIndexOf('dq <command>'));
  const groups = await Promise.all(['import', 'connections'].map(helpOf));
  const commands = [
    // yargs answers this one itself, with a script that starts with how to install it.
    ...listedIn(overview).filter((name) => name !== 'completion'),
    ...groups.flatMap((help) => listedIn(help.split('Options:')[0])),
    ...replaced.match(/[a-z-]+(?=[,.])/g),
  ];
  expect(commands.length).toBeGreaterThan(25);
  for (const command of commands)
    expect(await helpOf(command)).toMatch(new RegExp(`^Examples:\\n {2}dq ${command}\\b`, 'm'));
});

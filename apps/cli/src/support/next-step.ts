/** A word as a POSIX shell needs it. */
export const shellWord = (text: string): string =>
  /^[\w./:@=+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const runCommand = (path: string): string =>
  path === 'dq.yaml' ? 'dq run' : `dq run ${shellWord(path)}`;

/** What to do with a suite that has just been written. `variables` stand in for its secrets. */
export const nextStep = (variables: string[], command: string): string =>
  `${variables.length > 0 ? `Set ${variables.join(' and ')}, then run` : 'Run'}: ${command}`;

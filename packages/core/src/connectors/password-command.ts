import { z } from 'zod';
import { DqError, messageOf } from '../support/errors.js';
import { redactedError } from '../support/secrets.js';

/** Blanks part words, except inside quotes. Nothing else is special, so a Windows path keeps its backslashes. */
function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** A program and its arguments, as a list or on one line. */
export const passwordCommand: z.ZodType<string[]> = z
  .union([z.string().transform(wordsOf), z.array(z.union([z.string(), z.int().transform(String)]))], {
    error: 'Expected a program and its arguments, as a list or on one line.',
  })
  .refine(([program]) => Boolean(program), 'Name a program.');

/** For a connection that another tool's file gave. Reading such a file must not run a program. */
export function refusePasswordCommand(connection: object, file: string): void {
  if (!('password_command' in connection)) return;
  throw new DqError(
    `${file}: password_command runs a program, so it works only in a suite or a saved connection.`,
  );
}

export interface PasswordOptions {
  password?: string;
  password_command?: string[];
  /** In milliseconds, or 0 for none. */
  connect_timeout: number;
}

const howToStart =
  process.platform === 'win32' ? 'put cmd /c before a batch file such as az or gcloud' : 'name a program';

function whyFailed({ code, killed, signal }: { code?: unknown; killed?: boolean; signal?: unknown }): string {
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    return 'printed too much. It must print only the password.';
  if (typeof code === 'string')
    return `could not start (${code}). It runs without a shell, so ${howToStart}.`;
  if (killed) return 'did not end in time. It cannot ask for input. If it is slow, raise connect_timeout.';
  return `ended with ${code ?? signal}. Its output is not shown, as it may hold a secret. Run it yourself to see why.`;
}

async function runCommand(
  [program = '', ...args]: string[],
  settings: { cwd: string; timeout: number; signal: AbortSignal },
): Promise<string> {
  const { execFile } = await import('node:child_process');
  const output = await new Promise<string>((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { ...settings, killSignal: 'SIGKILL', windowsHide: true },
      (error, stdout) => (error ? reject(error) : resolve(stdout)),
    );
    child.stdin?.end();
  }).catch((error: unknown) => {
    settings.signal.throwIfAborted();
    // The error quotes the arguments and the output, so it is not kept as a cause.
    throw new DqError(`The password_command ${whyFailed(Object(error))}`);
  });
  const [password] = output.split(/\r?\n/);
  if (!password) throw new DqError('The password_command printed no password on its first line.');
  return password;
}

/**
 * Opens one link. With a `password_command`, `open` gets the options with a fresh password, which no error shows.
 *
 * @example withPassword(options, folder, stop, (filled) => openLink(filled, stop))
 */
export async function withPassword<Options extends PasswordOptions, Opened>(
  options: Options,
  folder: string,
  signal: AbortSignal,
  open: (options: Options) => Promise<Opened>,
): Promise<Opened> {
  if (!options.password_command) return open(options);
  if (options.password) throw new DqError('Give password or password_command, not both.');
  const password = await runCommand(options.password_command, {
    cwd: folder,
    timeout: options.connect_timeout,
    signal,
  });
  return open({ ...options, password }).catch((error: unknown) => {
    throw messageOf(error).includes(password) ? redactedError(error, [password]) : error;
  });
}

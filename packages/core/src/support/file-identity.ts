import { statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';

/** The same for every path and link that leads to one file. Some file systems give every file the number 0. */
export async function fileIdentity(path: string): Promise<string> {
  // For thousands of files, handing each to another thread costs more than the call.
  const { dev, ino } = statSync(path, { bigint: true });
  return ino === 0n ? realpath(path) : `${dev}:${ino}`;
}

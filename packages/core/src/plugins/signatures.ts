import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { PluginPackage } from './packages.js';

/** A file's first bytes, each as one character. A pipe is not read, since that would use them up. */
function startOf(path: string, length: number): string {
  try {
    if (!statSync(path).isFile()) return '';
    const file = openSync(path, 'r');
    try {
      const bytes = Buffer.alloc(length);
      return bytes.toString('latin1', 0, readSync(file, bytes));
    } finally {
      closeSync(file);
    }
  } catch {
    // It may be a pattern. Otherwise its connector will say why it cannot be read.
    return '';
  }
}

/** The connector's type whose signature, in one of these packages, the file starts with. */
export function signedType(path: string, packages: PluginPackage[]): string | undefined {
  const known = packages.flatMap(({ signatures = {} }) => Object.entries(signatures));
  if (known.length === 0) return undefined;
  const start = startOf(path, Math.max(...known.map(([, signature]) => signature.length)));
  return known.find(([, signature]) => start.startsWith(signature))?.[0];
}

#!/usr/bin/env node
import module from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** From version 22, Node can keep compiled code between runs. Its own place for that is one that all users can write. */
function keepCompiledCode() {
  try {
    module.enableCompileCache?.(join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dq', 'code'));
  } catch {
    // A user with no home folder only starts more slowly.
  }
}

const args = process.argv.slice(2);
// Node reads a module's source map as it loads the module, which only a stack is worth.
if (args.includes('--verbose') || args.includes('-v')) process.setSourceMapsEnabled(true);
else keepCompiledCode();

const { main } = await import('../dist/index.js');
await main(args);

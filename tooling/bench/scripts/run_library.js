// Does through the library what a command does, and prints its results. Usage: run_library.js SUITE
import { readFileSync } from 'node:fs';
import { run } from '@dq/library';

const { results, exitCode } = await run(JSON.parse(readFileSync(process.argv[2], 'utf8')));
console.log(JSON.stringify({ results }));
process.exitCode = exitCode;

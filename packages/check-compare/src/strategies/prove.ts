import { DiskFull, FileFault } from '@dq/connector-duckdb';
import { DqError, type Reader } from '@dq/core';
import { mayLieInExpression, messageOf } from '@dq/core/support';
import { both } from '@dq/equality';
import { checksum } from './checksum.js';
import { type Choice, needsJudge } from './choose.js';
import type { Proof, Reading } from './contract.js';
import { join } from './join.js';
import { stream, streamAll } from './stream.js';

/** An engine would not run a join or a checksum, as for a type that it cannot compare. A stream may still work. */
export class Refusal extends DqError {}

/** Faults that are not the statement's: a stream would meet them too, or would hide a bug. */
const otherFaults = [FileFault, DiskFull, TypeError, RangeError, ReferenceError];

function markingRefusals(reader: Reader, signal: AbortSignal): Reader {
  const mark = (error: unknown): never => {
    const other =
      signal.aborted || otherFaults.some((fault) => error instanceof fault) || !mayLieInExpression(error);
    throw other ? error : new Refusal(messageOf(error), { cause: error });
  };
  const { branches } = reader;
  return {
    branches: branches && {
      ...branches,
      open: async (stop) => markingRefusals(await branches.open(stop), signal),
    },
    query: (statement) => reader.query(statement).catch(mark),
    async *export(statement, stop) {
      try {
        yield* reader.export(statement, stop);
      } catch (error) {
        mark(error);
      }
    },
  };
}

/** The reading, with readers that throw a `Refusal` where a stream may still work. */
export const markRefusals = (reading: Reading): Reading => ({
  ...reading,
  readers: both((side) => markingRefusals(reading.readers[side], reading.signal)),
});

/** Runs the chosen strategy. `unique` says that one side never repeats a key. */
export function proveEqual(reading: Reading, choice: Choice, unique: boolean): Promise<Proof> {
  if (needsJudge(reading.plan)) return streamAll(reading);
  if (choice.strategy === 'stream') return stream(reading);
  const marking = markRefusals(reading);
  return choice.strategy === 'checksum' ? checksum(marking, choice) : join(marking, unique);
}

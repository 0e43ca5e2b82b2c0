import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import Decimal from 'big.js';
import { requireNumber } from './functions.js';
import type { Value } from './values.js';

/** Starts with a group's first value that is not NULL. */
interface Accumulator {
  add(value: string | number | bigint): void;
  result(): Value;
}

/** A REAL counts as its shortest digits, as it does when rows are compared. */
function exactSum(): Accumulator {
  let integers = 0n;
  let fractions = Decimal(0);
  let infinities = 0;
  return {
    add(value) {
      if (typeof value === 'bigint') integers += value;
      else if (Number.isFinite(Number(value))) fractions = fractions.plus(String(value));
      else infinities += Number(value);
    },
    result: () => (infinities === 0 ? fractions.plus(String(integers)).toFixed() : String(infinities)),
  };
}

/** Welford's method, which loses no digits to a large mean. */
function standardDeviation(): Accumulator {
  let count = 0;
  let mean = 0;
  let squares = 0;
  return {
    add(value) {
      const distance = Number(value) - mean;
      mean += distance / ++count;
      squares += distance * (Number(value) - mean);
    },
    result: () => (count > 1 ? Math.sqrt(squares / (count - 1)) : null),
  };
}

function exclusiveOr(): Accumulator {
  let bits = 0n;
  return {
    add(value) {
      bits ^= BigInt(value);
    },
    result: () => bits,
  };
}

export function addAggregates(database: DatabaseSyncInstance): void {
  // The driver keeps a group's state as JSON, so the state is only the number of an accumulator.
  const running = new Map<number, Accumulator>();
  let lastId = 0;
  const aggregates = { dq_sum: exactSum, dq_stddev: standardDeviation, dq_xor: exclusiveOr };
  for (const [name, create] of Object.entries(aggregates)) {
    database.aggregate(name, {
      start: 0,
      useBigIntArguments: true,
      step(known: number, value: Value) {
        if (value === null) return known;
        const id = known || ++lastId;
        if (!known) running.set(id, create());
        running.get(id)?.add(requireNumber(value));
        return id;
      },
      result(id: number) {
        const accumulator = running.get(id);
        running.delete(id);
        return accumulator?.result() ?? null;
      },
    });
  }
}

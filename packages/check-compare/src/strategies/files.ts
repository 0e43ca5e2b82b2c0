import { IrregularRecords } from '@dq/core/connector';
import { both, type Side } from '@dq/equality';
import type { Choice } from './choose.js';
import type { Proof, Reading } from './contract.js';
import { joinInPasses } from './passes.js';
import { canJoinByPosition, joinByPosition } from './positions.js';
import { markRefusals, Refusal } from './prove.js';
import { chooseMatching, storedSide, streamRecords } from './records.js';

export interface FileProof extends Proof {
  /** True only if the side never repeats a key. Otherwise its engine must be asked. */
  provesUnique(side: Side): Promise<boolean>;
}

/** Proves rows equal in a way that only files allow, or gives way to the chosen strategy. */
export async function proveInFiles(reading: Reading, choice: Choice): Promise<FileProof | undefined> {
  if (!choice.shortcuts) return undefined;
  if (choice.strategy === 'join') {
    const marked = markRefusals(reading);
    const byPosition = canJoinByPosition(reading.plan) ? await joinByPosition(marked) : undefined;
    const joined = byPosition ?? (await joinInPasses(marked));
    if (joined) return joined;
  }
  const stored = both((side) => storedSide(reading.plan, side));
  const { source, target } = stored;
  const inBoth = source && target && { source, target };
  if (!(choice.strategy === 'join' ? inBoth : source || target)) return undefined;
  try {
    const matching = inBoth ? await chooseMatching(inBoth, reading.signal) : 'lines';
    reading.context.log(`Compare the ${matching} of a file as they are stored`);
    return await streamRecords(reading, stored, matching);
  } catch (error) {
    if (!(error instanceof IrregularRecords)) throw error;
    const reason = `DuckDB must read a file that has ${error.message}.`;
    // A snapshot may not outlive an export that was abandoned.
    if (!inBoth) throw new Refusal(reason, { cause: error });
    reading.context.log(reason);
    return undefined;
  }
}

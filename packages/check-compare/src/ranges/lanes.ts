import type { Reader } from '@dq/core';
import { abortable, linkedController, messageOf, present } from '@dq/core/support';
import { type Both, onBoth, sides } from '@dq/equality';
import type { Reading } from '../strategies/contract.js';
import { laneCount } from './split.js';

/**
 * Does `work` for each item, on the snapshots' own connections and on as many more pairs as come free. Those are
 * never waited for, so tables that share a server cannot block each other.
 */
export async function inLanes<Item>(
  reading: Reading,
  items: Item[],
  work: (readers: Both<Reader>, item: Item) => Promise<void>,
): Promise<void> {
  const { plan, readers, signal, context, trace } = reading;
  const queue = [...items];
  const lanes: Promise<void>[] = [];
  const over = linkedController(signal);

  async function runLane(own: Both<Reader>): Promise<void> {
    try {
      for (let item = queue.shift(); item !== undefined; item = queue.shift()) await work(own, item);
    } catch (error) {
      queue.length = 0;
      over.abort(error);
      throw error;
    }
  }

  async function addLanes(): Promise<void> {
    for (let count = 1; count < Math.min(laneCount(plan), items.length) && queue.length > 0; count++) {
      const lease = linkedController(over.signal);
      const end = (): void => {
        lease.abort();
        lease.release();
      };
      try {
        const own = await onBoth((side) => present(readers[side].branches).open(lease.signal));
        if (queue.length === 0) return end();
        // From here on, the connections go back only once the lane has stopped using them.
        lease.release();
        trace.connections = Math.max(trace.connections, count + 1);
        const lane = runLane(own).finally(end);
        lane.catch(() => {});
        lanes.push(lane);
      } catch (error) {
        if (!over.signal.aborted) context.log(`No more connections are used: ${messageOf(error)}`);
        return end();
      }
    }
  }

  try {
    // A snapshot is shared before its first export starts.
    if (sides.every((side) => readers[side].branches)) void addLanes();
    await abortable(runLane(readers), over.signal);
    await abortable(Promise.all(lanes), over.signal);
  } finally {
    over.abort();
    over.release();
  }
}

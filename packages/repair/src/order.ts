import type { Dependencies } from './dependencies.js';

const none = -1;

/**
 * Sorts changes into rounds, each of which needs only those before it. A change that is refused, that waits for a
 * refused one or that is part of a cycle is in none.
 */
export function sortIntoRounds(
  count: number,
  { earlier, later }: Pick<Dependencies, 'earlier' | 'later'>,
  isRefused: (change: number) => boolean,
): Uint32Array[] {
  const waitsFor = new Uint32Array(count);
  // Each change's edges form a linked list, which takes far less memory than an array for each.
  const firstEdge = new Int32Array(count).fill(none);
  const nextEdge = new Int32Array(earlier.length);
  for (const [edge, change] of earlier.entries()) {
    nextEdge[edge] = Number(firstEdge[change]);
    firstEdge[change] = edge;
  }
  for (const change of later) waitsFor[change] = Number(waitsFor[change]) + 1;

  const queue = new Uint32Array(count);
  let end = 0;
  const offer = (change: number): void => {
    if (waitsFor[change] === 0 && !isRefused(change)) queue[end++] = change;
  };
  for (let change = 0; change < count; change++) offer(change);
  const rounds: Uint32Array[] = [];
  for (let start = 0; start < end; ) {
    const round = queue.subarray(start, end).sort();
    start = end;
    rounds.push(round);
    for (const change of round) {
      for (let edge = Number(firstEdge[change]); edge !== none; edge = Number(nextEdge[edge])) {
        const waiting = Number(later[edge]);
        waitsFor[waiting] = Number(waitsFor[waiting]) - 1;
        offer(waiting);
      }
    }
  }
  return rounds;
}

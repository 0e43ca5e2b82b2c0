import { silenceMs } from '../connectors/waiting.js';
import { abortable } from '../support/async.js';
import { LinkError, messageOf } from '../support/errors.js';
import type { Link } from './link.js';
import { othersAtWork, type Supply } from './supply.js';

const maxProbeMs = Math.min(silenceMs, 10_000);
/** One probe may catch a server between two steps. */
const probesToStall = 2;
/** A server that turns the probe away may well be at work, so it is given much longer. */
const refusalsToStall = 20;

/** With every allowed link in use, a probe goes past the limit only after this many silences. */
const silencesToOverflow = 10;

const stalled =
  'The connection stalled: the server sends nothing and is not at work. Check the network, and run again.';
const unreachable = /\b(ECONN(REFUSED|RESET)|E(HOST|NET)UNREACH)\b/;

type Answer = 'at work' | 'stalled' | { refusal: string };

const isTimeout = (error: unknown): boolean => error instanceof Error && error.name === 'TimeoutError';

/** Asks the server about a silent link. It has no `id` until its transaction has begun. */
async function probe(supply: Supply, silent: Link, id: string | undefined): Promise<Answer> {
  // It may be in a pooler's queue, behind dq's other links.
  if (id === undefined && othersAtWork()) return 'at work';
  const deadline = AbortSignal.timeout(maxProbeMs);
  let link: Link;
  try {
    link = await abortable(supply.openSpare(deadline), deadline);
  } catch (error) {
    return isTimeout(error) || unreachable.test(messageOf(error)) ? 'stalled' : { refusal: messageOf(error) };
  }
  try {
    const waiting = id === undefined || (await abortable(Promise.resolve(link.isWaiting?.(id)), deadline));
    return waiting ? 'stalled' : 'at work';
  } catch (error) {
    if (!isTimeout(error)) return 'at work';
    return silent.isPooled?.() ? { refusal: 'The pooler had none to spare.' } : 'stalled';
  } finally {
    await link.close();
  }
}

/** Calls `onStall` if the link stays silent while the server is not at work for it. Returns what ends the watch. */
export function watchForStall(
  supply: Supply,
  link: Link,
  id: string | undefined,
  onStall: (error: LinkError) => void,
): () => void {
  let stalls = 0;
  let doubts = 0;
  let silences = 0;
  const timer = setInterval(async () => {
    if (++silences < silencesToOverflow && !supply.hasRoom()) return;
    const answer = await probe(supply, link, id);
    stalls = answer === 'stalled' ? stalls + 1 : 0;
    doubts = answer === 'at work' ? 0 : doubts + 1;
    if (stalls >= probesToStall) onStall(new LinkError(stalled));
    if (doubts < refusalsToStall || typeof answer === 'string') return;
    onStall(
      new LinkError(
        `The connection may have stalled: the server sends nothing, and refuses a connection on which to ask why. ${answer.refusal} If the query is just slow, allow one more connection, or raise DQ_SILENCE_MS.`,
      ),
    );
  }, silenceMs);
  return () => clearInterval(timer);
}

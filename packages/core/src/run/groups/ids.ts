import { createHmac, randomUUID } from 'node:crypto';
import type { Cell } from '../../contracts/connector.js';
import { untrackedPrefix } from '../../history/groups.js';
import { seriesId } from '../../suite/series.js';
import { DqError } from '../../support/errors.js';
import type { GroupKey } from './keys.js';

/** How one check's groups are known to history. */
export interface GroupIds {
  of(cells: Cell[]): string;
  /** Whether an earlier run made an id in the same way. Only then does its absence mean that a group has gone. */
  isOwn(id: string): boolean;
}

const minKeyLength = 16;

/** Anyone could test guesses against a plain digest, so that of a redacted value takes a key that dq never stores. */
export function groupIdsOf(keys: GroupKey[], needsHistory: boolean): GroupIds {
  const hidden = keys.find(({ redacted }) => redacted);
  if (!hidden) return { of: (cells) => seriesId(JSON.stringify(cells)), isOwn: (id) => !id.includes(':') };
  const secret = process.env.DQ_REDACTION_KEY;
  if (!secret && !needsHistory) return { of: () => untrackedPrefix + randomUUID(), isOwn: () => false };
  if (!secret || secret.length < minKeyLength) {
    throw new DqError(
      `${hidden.name} is redacted, so history needs a key to tell its groups apart. Set DQ_REDACTION_KEY to a random text of at least ${minKeyLength} characters, the same in every run.`,
    );
  }
  const digest = (text: string): string => createHmac('sha256', secret).update(text).digest('hex');
  const prefix = `${digest('').slice(0, 4)}:`;
  return {
    of: (cells) => prefix + digest(JSON.stringify(cells)).slice(0, 16),
    isOwn: (id) => id.startsWith(prefix),
  };
}

import type { Finding } from '@dq/core';
import { cappedCount, inert } from '@dq/presentation';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Grid } from '../grid/grid.js';
import { gridOf } from '../grid/model.js';

interface Props {
  finding: Finding;
  /** How to get the rows that it leaves out. */
  rest: string;
  words: string[];
  /** Set where a heading already says how many of its rows it has. */
  titled?: boolean;
}

export function FindingGrid({ finding, rest, words, titled }: Props): VNode {
  const data = useMemo(() => gridOf(finding), [finding]);
  const capped = cappedCount(finding);
  return (
    <>
      {capped && (
        <p class="note sample">
          {titled ? 'Only a sample is here.' : `Only ${capped} are here.`} {inert(rest)}
        </p>
      )}
      <Grid name={inert(finding.title)} data={data} words={words} />
    </>
  );
}

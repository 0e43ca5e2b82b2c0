import type { Sql } from '@dq/core';
import { batched, memoize } from '@dq/core/support';
import type { ReadContext } from '../relation.js';
import { guessSurvey, type Survey, surveyRest, surveyStarts } from './survey.js';

/** Surveys each column of a table at most once. Those that are asked for together share a scan. */
export interface Surveyor {
  survey(name: string): Promise<Survey>;
  /** A surveyor that answers from the first rows until `confirm` is called. */
  guess(): { surveyor: Surveyor; confirm(): Promise<boolean> };
  /** Starts the scan that tests the guesses made so far, so that it can share a read that is about to begin. */
  testGuesses(): void;
}

export function createSurveyor(cellOf: (name: string) => Sql, rows: Sql, context: ReadContext): Surveyor {
  const startOf = memoize(batched((names: string[]) => surveyStarts(names.map(cellOf), rows, context)));
  const scanFor = memoize(
    batched(async (names: string[]) => surveyRest(await Promise.all(names.map(startOf)), rows, context)),
  );
  const scanned = new Set<string>();
  const untested = new Set<string>();

  function survey(name: string): Promise<Survey> {
    scanned.add(name);
    untested.delete(name);
    return scanFor(name);
  }

  /** A fault comes up again when the guess is confirmed. */
  function testGuesses(): void {
    for (const name of [...untested]) survey(name).catch(() => {});
  }

  function guess(): ReturnType<Surveyor['guess']> {
    const guesses = new Map<string, Promise<Survey>>();
    let isOpen = true;
    function guessOne(name: string): Promise<Survey> {
      if (!isOpen || scanned.has(name)) return survey(name);
      const guessed = startOf(name).then(guessSurvey);
      guesses.set(name, guessed);
      untested.add(name);
      return guessed;
    }
    async function holds(name: string, guessed: Promise<Survey>): Promise<boolean> {
      const [found, expected] = await Promise.all([survey(name), guessed]);
      return found.summary === expected.summary;
    }
    async function confirm(): Promise<boolean> {
      isOpen = false;
      const tests = [...guesses].map(([name, guessed]) => holds(name, guessed).catch(() => false));
      return (await Promise.all(tests)).every(Boolean);
    }
    return { surveyor: { survey: guessOne, guess, testGuesses }, confirm };
  }

  return { survey, guess, testGuesses };
}

import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';

/** `still` is the page as it is written into the file, for where scripts do not run. */
export type Medium = 'screen' | 'paper' | 'still';

export const MediumContext: Context<Medium> = createContext<Medium>('screen');

export const useMedium = (): Medium => useContext(MediumContext);

/** How much each medium shows at once. A screen has pages, and a still page must stay small enough to mail. */
export const limits: Record<Medium, { rows: number; tables: number; results: number }> = {
  screen: { rows: 50, tables: 0, results: 60 },
  paper: { rows: 2000, tables: 200, results: 500 },
  still: { rows: 100, tables: 25, results: 40 },
};

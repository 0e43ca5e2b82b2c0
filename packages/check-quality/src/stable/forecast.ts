import { dayMs } from '@dq/core/support';

/** A period's value. `start` is on the suite's clocks, so that days and weeks have one length. */
export interface Sample {
  start: number;
  value: number;
}

export interface Band {
  expected: number;
  low: number;
  high: number;
  /** The time after which the series repeats itself, or 0. */
  cycle: number;
}

export const weekMs: number = 7 * dayMs;

export const inStep = (a: number, b: number, cycle: number): boolean => cycle === 0 || (a - b) % cycle === 0;

const tuning = {
  /** How many earlier cycles a forecast draws on. */
  cycles: 4,
  /** Over how many of the latest points a change of level is measured. With 0 the level is taken to be fixed. */
  spans: [0, 3, 7],
  /** How many of the latest points are forecast again, to choose a method and to measure its noise. */
  trials: 49,
  /** A method must err this much less than a simpler one. */
  gain: 0.93,
  /** Seven in ten errors of a normal distribution are within 1.04 standard deviations. */
  quantile: { share: 0.7, deviations: 1.04 },
  deviations: 2.8,
  /** Days whose forecasts are within this factor of each other are taken to be equally noisy. */
  sameLevel: 1.5,
  /** Quiet series have rare days far beyond their noise, such as holidays. This room grows with the root of a large error. */
  rareDays: { share: 0.97, factor: 0.8, max: 0.12 },
  /** A series that has never moved may move by this share, divided by the number of errors that show it. */
  unseen: 0.5,
  /** Until there are this many errors to measure, the band reaches this share of the expected value. */
  early: { errors: 5, reach: 0.2 },
};

function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const [low = 0, high = low] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return low + (high - low) * (position % 1);
}

export const median = (values: number[]): number => quantile(values, 0.5);

interface Series {
  samples: Sample[];
  byStart: Map<number, number>;
}

/** The latest samples before position `end` that are a whole number of cycles before `start`. */
function earlierInStep({ samples }: Series, end: number, start: number, cycle: number): Sample[] {
  const found: Sample[] = [];
  for (let i = end - 1; i >= 0 && found.length < tuning.cycles; i--) {
    const sample = samples[i];
    if (sample && inStep(start, sample.start, cycle)) found.push(sample);
  }
  return found;
}

/** How far each of the latest samples before `end` is from the one `lag` before it, the latest first. */
function changesOver({ samples, byStart }: Series, end: number, lag: number): number[] {
  const changes: number[] = [];
  const wanted = Math.max(...tuning.spans);
  for (let i = end - 1; i >= Math.max(0, end - 2 * wanted) && changes.length < wanted; i--) {
    const sample = samples[i];
    const before = sample && byStart.get(sample.start - lag);
    if (sample && before !== undefined) changes.push(sample.value - before);
  }
  return changes;
}

/**
 * One forecast for each span, from the samples before `end`. A Saturday is the median of earlier Saturdays, each
 * moved by as much as the latest days have moved since then. Without an earlier one, a shorter cycle stands in.
 */
function forecasts(series: Series, end: number, start: number, cycle: number): number[] {
  const alike = earlierInStep(series, end, start, cycle);
  if (alike.length === 0 && cycle > 0) return forecasts(series, end, start, cycle > dayMs ? dayMs : 0);
  const moved = alike.map(({ value, start: then }) => ({
    value,
    changes: changesOver(series, end, start - then),
  }));
  return tuning.spans.map((span) => {
    const known = moved.filter(({ changes }) => span > 0 && changes.length >= 2);
    if (known.length === 0) return median(alike.map(({ value }) => value));
    return median(known.map(({ value, changes }) => value + median(changes.slice(0, span))));
  });
}

interface Method {
  cycle: number;
  /** A position in `tuning.spans`. */
  span: number;
  /** What it forecast in each trial, and how far off that was. */
  centres: number[];
  errors: number[];
  cost: number;
}

const best = (methods: Method[]): Method =>
  methods.reduce((chosen, method) => (method.cost < chosen.cost * tuning.gain ? method : chosen));

/**
 * The position of the first sample to forecast again. A short period needs a week of them. No rhythm is known in its
 * first cycle, so that is left out once enough samples follow it.
 */
function firstTrial(samples: Sample[], cycle: number): number {
  const weekAgo = (samples.at(-1)?.start ?? 0) - weekMs;
  const lastWeek = samples.findIndex(({ start }) => start > weekAgo);
  const secondCycle = samples.findIndex(({ start }) => start >= (samples[0]?.start ?? 0) + cycle);
  const earliest = samples.length - secondCycle >= tuning.early.errors ? secondCycle : 1;
  return Math.max(1, earliest, Math.min(samples.length - tuning.trials, lastWeek));
}

/** Forecasts the samples from position `first` again, each from those before it. */
function tryCycle(series: Series, cycle: number, first: number): Method {
  const { samples } = series;
  const trials = samples
    .slice(first)
    .map(({ start, value }, i) => ({ value, bySpan: forecasts(series, first + i, start, cycle) }));
  return best(
    tuning.spans.map((_, span) => {
      const errors = trials.map(({ value, bySpan }) => Math.abs(value - (bySpan[span] ?? 0)));
      const centres = trials.map(({ bySpan }) => bySpan[span] ?? 0);
      return { cycle, span, centres, errors, cost: errors.reduce((sum, error) => sum + error, 0) };
    }),
  );
}

/** A quiet weekend is noisier than a busy weekday, so each goes by its own errors. `centre` is a logarithm. */
function errorsAt({ cycle, centres, errors }: Method, centre: number): number[] {
  const alike = errors.filter((_, i) => Math.abs((centres[i] ?? 0) - centre) <= Math.log(tuning.sameLevel));
  return cycle > 0 && alike.length >= tuning.early.errors ? alike : errors;
}

/** `size` is what a share of the expected value is a share of. It is 1 for logarithms. */
function reachOf(errors: number[], size: number): number {
  const { quantile: cut, deviations, rareDays, unseen } = tuning;
  // Noise that was measured on few points may be too low.
  const noise = (quantile(errors, cut.share) / cut.deviations) * (1 + 2 / errors.length);
  const rare = Math.min(
    rareDays.factor * Math.sqrt(quantile(errors, rareDays.share) * size),
    rareDays.max * size,
  );
  return Math.max(deviations * noise, rare, (unseen / errors.length) * size);
}

/**
 * Learns a series, and gives the band of any later period. `cycles` are the rhythms to try, the simplest first.
 * Values above zero are taken as logarithms, since their rhythm and noise grow with them.
 */
export function learn(given: Sample[], cycles: number[]): (start: number) => Band {
  const positive = given.every(({ value }) => value > 0);
  const samples = positive ? given.map(({ start, value }) => ({ start, value: Math.log(value) })) : given;
  const restore = positive ? Math.exp : Number;
  const series = { samples, byStart: new Map(samples.map(({ start, value }) => [start, value])) };
  const first = firstTrial(samples, Math.max(...cycles));
  const methods = cycles.map((cycle) => tryCycle(series, cycle, first));
  const chosen = best(methods);
  return (start) => {
    const bandOf = (method: Method): Band => {
      const centre = forecasts(series, samples.length, start, method.cycle)[method.span] ?? 0;
      const known = { expected: restore(centre), cycle: method.cycle };
      if (method.errors.length < tuning.early.errors) {
        const fixed = Math.abs(known.expected) * tuning.early.reach;
        return { ...known, low: known.expected - fixed, high: known.expected + fixed };
      }
      const reach = positive
        ? reachOf(errorsAt(method, centre), 1)
        : reachOf(method.errors, Math.abs(centre));
      return { ...known, low: restore(centre - reach), high: restore(centre + reach) };
    };
    // One earlier Saturday can neither prove a rhythm nor rule it out, so either reading is allowed.
    const isOpen = ({ cycle }: Method): boolean =>
      cycle > 0 && earlierInStep(series, samples.length, start, cycle).length === 1;
    const band = bandOf(chosen);
    const bands = [
      band,
      ...methods.filter((method) => method.cycle > chosen.cycle && isOpen(method)).map(bandOf),
    ];
    const low = Math.min(...bands.map((each) => each.low));
    return { ...band, low, high: Math.max(...bands.map((each) => each.high)) };
  };
}

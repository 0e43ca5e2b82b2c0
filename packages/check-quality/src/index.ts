import { hasColumns } from './checks/columns.js';
import { freshness, notBlank, notNull, rowCount } from './checks/completeness.js';
import { expression, rowQuery } from './checks/custom.js';
import { determines } from './checks/determines.js';
import { format, length, matches, notMatches } from './checks/format.js';
import { stable } from './checks/history.js';
import { metric } from './checks/metric.js';
import { divisibleBy } from './checks/multiples.js';
import { notChecked } from './checks/not-checked.js';
import { outliers } from './checks/outliers.js';
import { references } from './checks/references.js';
import { shape } from './checks/shape.js';
import { resultQuery } from './checks/sql-result.js';
import { distinctCount, max, mean, median, min, percentile, stddev, sum } from './checks/statistics.js';
import { unique, uniqueTogether } from './checks/uniqueness.js';
import { between, eq, gt, gte, lt, lte, noneOf, not, oneOf } from './checks/values.js';

export default [
  rowCount,
  notNull,
  notBlank,
  freshness,
  hasColumns,
  unique,
  uniqueTogether,
  gt,
  gte,
  lt,
  lte,
  eq,
  not,
  between,
  oneOf,
  noneOf,
  matches,
  notMatches,
  format,
  length,
  divisibleBy,
  shape,
  min,
  max,
  sum,
  mean,
  stddev,
  median,
  percentile,
  distinctCount,
  outliers,
  references,
  determines,
  expression,
  rowQuery,
  resultQuery,
  metric,
  notChecked,
  stable,
] as const;

import { type CheckInput, notChecked } from '@dq/core/host';
import type { Contract, SchemaObject } from './contract.js';
import { findProperty } from './relationships.js';

type Agreement = Contract['slaProperties'][number];

const units: [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, 86_400],
  [/^(w|wks?|weeks?)$/, 604_800],
  [/^(y|yrs?|years?)$/, 31_536_000],
];

/** The value is a number with a `unit`, one such as `6h`, or an ISO 8601 duration such as `P1DT6H`. */
function secondsOf({ value, unit = '' }: Agreement): number | undefined {
  const text = String(value).trim().toLowerCase();
  const isIso = /^p(\d+y)?(\d+w)?(\d+d)?(t(\d+h)?(\d+m)?(\d+s)?)?$/.test(text);
  const written = isIso ? (text.match(/\d+[a-z]/g) ?? []) : [text + unit.toLowerCase()];
  const parts = written.map((part) => {
    const [, amount, own = ''] = /^(\d+(?:\.\d+)?) ?([a-z]+)$/.exec(part) ?? [];
    return Number(amount) * Number(units.find(([names]) => names.test(own))?.[1]);
  });
  const seconds = parts.reduce((sum, part) => sum + part, 0);
  return seconds > 0 ? seconds : undefined;
}

const durationText = (seconds: number): string =>
  seconds % 3600 ? `${seconds}s` : seconds % 86_400 ? `${seconds / 3600}h` : `${seconds / 86_400}d`;

export const isLatency = ({ property }: Agreement): boolean => /^(latency|ly|freshness)$/i.test(property);

/** A `freshness` check for each element of each latency. One without a table belongs to none. */
export function latencyChecks(contract: Contract): { object?: SchemaObject; check: CheckInput }[] {
  const [only, second] = contract.schema;
  return contract.slaProperties.filter(isLatency).flatMap((agreement) => {
    const elements = (agreement.element ?? contract.slaDefaultElement ?? '')
      .split(',')
      .map((each) => each.trim());
    const seconds = secondsOf(agreement);
    return elements.map((element) => {
      const found =
        findProperty(element, contract) ??
        (second ? undefined : findProperty(`${only?.name}.${element}`, contract));
      const name = element ? `latency(${element})` : 'latency';
      if (!found) return { check: notChecked(name, 'its element is no property of this contract') };
      const { object, column, property } = found;
      const { timezone, defaultTimezone = 'UTC' } = property.logicalTypeOptions;
      if (!seconds)
        return { object, check: notChecked(name, 'dq cannot read its value and unit as a duration') };
      if (!timezone && !/^(Etc\/)?UTC$/.test(defaultTimezone))
        return {
          object,
          check: notChecked(
            name,
            `its times are in ${defaultTimezone}, which only a connection's timezone can say`,
          ),
        };
      return {
        object,
        check: { type: 'freshness', name, columns: [column], max_age: durationText(seconds) },
      };
    });
  });
}

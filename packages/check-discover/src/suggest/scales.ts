import { namedWith } from '../common/names.js';

/** A range that a kind of number has by definition. */
export interface Scale {
  noun: string;
  min: number;
  max: number;
  /** Set for a part of a date or time, which has no usual level. */
  calendar: boolean;
}

const scale = (words: string, noun: string, min: number, max: number, calendar = false) => ({
  isNamed: namedWith(words),
  ...{ noun, min, max, calendar },
});

/** Of two with one name, the narrower comes first. */
const scales = [
  scale('(?<!per_)month$', 'a month', 1, 12, true),
  scale('quarter$', 'a quarter', 1, 4, true),
  scale('weekday$ day_of_week dow$', 'a day of the week', 0, 7, true),
  scale('^day$ day_of_month', 'a day of the month', 1, 31, true),
  scale('^day$ day_of_year', 'a day of the year', 1, 366, true),
  scale('^week$ week_of_year', 'a week of the year', 0, 53, true),
  scale('(?<!per_)hour$ hour_of_day', 'an hour of the day', 0, 24, true),
  scale('^minute$ ^second$', 'a minute or a second', 0, 60, true),
  scale('lat latitude', 'a latitude', -90, 90),
  scale('lon lng longitude', 'a longitude', -180, 180),
  scale('rating stars', 'a rating out of 5', 0, 5),
  scale('rating', 'a rating out of 10', 0, 10),
  scale('rating', 'a rating out of 100', 0, 100),
  scale('share probability prob fraction proportion pct perc percent percentage', 'a share', 0, 1),
  scale('pct perc percent percentage humid humidity', 'a percentage', 0, 100),
  scale('dir direction bearing heading azimuth', 'an angle in degrees', 0, 360),
  scale('^age$', 'an age', 0, 120),
];

/** The scale that a column's name tells of, if today's values lie on it. */
export const scaleOf = (name: string, least: number, greatest: number): Scale | undefined =>
  scales.find(({ isNamed, min, max }) => isNamed(name) && least >= min && greatest <= max);

export { refuseAncientValues } from './footers/calendar.js';
export { narrowDurations } from './footers/durations.js';
export { type Footer, readBlocks, readFooter } from './footers/footer.js';
export { chooseInt96Reading } from './footers/int96.js';
export {
  convertValue,
  fillTypes,
  labelOf,
  leavesOf,
  nativeType,
  noType,
  type Shape,
} from './footers/shape.js';

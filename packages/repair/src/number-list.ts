import { present } from '@dq/core/support';

const pageLength = 1 << 13;

/** Numbers in pages. An array of a million leaves twice its size in garbage as it grows. */
export interface NumberList {
  /** Gives the number's index. */
  add(value: number): number;
  at(index: number): number;
  count(): number;
}

export function createNumberList(): NumberList {
  /** A page whose numbers are all the same is kept as that number. */
  const full: (Float64Array | number)[] = [];
  const open = new Float64Array(pageLength);
  let length = 0;
  return {
    add(value) {
      const place = length % pageLength;
      open[place] = value;
      if (place === pageLength - 1) full.push(open.every((each) => each === value) ? value : open.slice());
      return length++;
    },
    count: () => length,
    at(index) {
      if (index >= length) throw new RangeError(`The list has no number ${index}.`);
      const page = full[Math.floor(index / pageLength)] ?? open;
      return typeof page === 'number' ? page : present(page[index % pageLength]);
    },
  };
}

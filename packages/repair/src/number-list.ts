import { present } from '@dq/core/support';

const pageLength = 1 << 13;

/** Numbers in pages. An array of a million leaves twice its size in garbage as it grows. */
export interface NumberList {
  /** Gives the number's index. */
  add(value: number): number;
  at(index: number): number;
}

export function createNumberList(): NumberList {
  const pages: Float64Array[] = [];
  let length = 0;
  const pageOf = (index: number): Float64Array => present(pages[Math.floor(index / pageLength)]);
  return {
    add(value) {
      if (length % pageLength === 0) pages.push(new Float64Array(pageLength));
      pageOf(length)[length % pageLength] = value;
      return length++;
    },
    at(index) {
      if (index >= length) throw new RangeError(`The list has no number ${index}.`);
      return present(pageOf(index)[index % pageLength]);
    },
  };
}

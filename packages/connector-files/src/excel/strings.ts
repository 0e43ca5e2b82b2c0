import type { Workbook } from './workbook.js';
import { collectRichText, parsePart } from './xml.js';

/** The texts that cells refer to by number. */
export type SharedStrings = (index: number) => string | undefined;

/** They are kept as bytes. As strings, each would keep alive the piece of XML that it was cut from. */
async function readStrings({ archive, stringsPart }: Workbook): Promise<SharedStrings> {
  let bytes = Buffer.allocUnsafe(1 << 16);
  let used = 0;
  const starts = [0];
  function add(text: string): void {
    const needed = used + Buffer.byteLength(text);
    if (needed > bytes.length) {
      const larger = Buffer.allocUnsafe(2 * needed);
      bytes.copy(larger, 0, 0, used);
      bytes = larger;
    }
    used += bytes.write(text, used);
    starts.push(used);
  }
  const rich = collectRichText();
  const close = (tag: string): void => (tag === 'si' ? add(rich.take()) : rich.close(tag));
  if (stringsPart) await parsePart(archive, stringsPart, { ...rich, close });
  return (index) =>
    index >= 0 && index < starts.length - 1
      ? bytes.toString('utf8', starts[index], starts[index + 1])
      : undefined;
}

const recent = new WeakMap<Workbook, WeakRef<SharedStrings>>();

/** A workbook's sheets share one reading, for as long as memory allows. */
export async function sharedStringsOf(workbook: Workbook): Promise<SharedStrings> {
  const strings = recent.get(workbook)?.deref() ?? (await readStrings(workbook));
  recent.set(workbook, new WeakRef(strings));
  return strings;
}

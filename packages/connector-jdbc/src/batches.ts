import type { UnknownJavaClassType } from 'java-bridge';
import type { ResultSet } from './java-sql.js';

// A call through java-bridge for each row and cell costs far more than the driver's own work. So the loop runs in
// Java, put together from `java.lang.invoke.MethodHandles`, which needs no compiled class of dq's own.

/** The method of `ResultSet` that reads a column. */
export type Getter = 'getString' | 'getBytes' | 'getDouble';

/** What a getter gives, with bytes as hex. */
type Value = string | number | null;

export type ReadBatches = (results: ResultSet, getters: Getter[]) => AsyncGenerator<Value[][]>;

interface Handle {
  invokeWithArguments(values: object[]): Promise<Buffer>;
}

const batchBytes = 1 << 16;
const noValue = -1;
const beyondAscii = /[\x80-\xff]/;

// Types, as the JVM spells them.
const buffer = 'Ljava/io/ByteArrayOutputStream;';
const out = 'Ljava/io/DataOutputStream;';
const resultSet = 'Ljava/sql/ResultSet;';
const list = 'Ljava/util/List;';
const text = 'Ljava/lang/String;';
const bytes = '[B';

/** Text and bytes follow their length. A double is followed by a flag for NULL. */
function decode(batch: Buffer, getters: Getter[]): Value[][] {
  // Cutting one string is much faster than decoding each cell, and gives the same for ASCII.
  const whole = batch.toString('latin1');
  let at = 0;
  const cell = (getter: Getter): Value => {
    if (getter === 'getDouble') {
      at += 9;
      return batch[at - 1] ? null : batch.readDoubleBE(at - 9);
    }
    const length = batch.readInt32BE(at);
    at += 4 + Math.max(length, 0);
    if (length === noValue) return null;
    if (getter === 'getBytes') return batch.toString('hex', at - length, at);
    const cut = whole.slice(at - length, at);
    return beyondAscii.test(cut) ? batch.toString('utf8', at - length, at) : cut;
  };
  const rows: Value[][] = [];
  while (at < batch.length) rows.push(getters.map(cell));
  return rows;
}

export function createBatchReader(load: (className: string) => UnknownJavaClassType): ReadBatches {
  const [handles, types] = [load('java.lang.invoke.MethodHandles'), load('java.lang.invoke.MethodType')];
  const lookup = handles.publicLookupSync();
  const type = (descriptor: string) => types.fromMethodDescriptorStringSync(descriptor, null);
  const classOf = (name: string): object => type(`()${name}`).returnTypeSync();
  const method = (owner: string, name: string, descriptor: string): Handle =>
    lookup.findVirtualSync(classOf(owner), name, type(descriptor));
  const staticMethod = (owner: string, name: string, descriptor: string): Handle =>
    lookup.findStaticSync(classOf(owner), name, type(descriptor));
  const create = (owner: string, descriptor: string): Handle =>
    lookup.findConstructorSync(classOf(owner), type(descriptor));
  const constant = (value: number | string): Handle =>
    handles.constantSync(classOf(typeof value === 'number' ? 'I' : text), value);
  const cast = (handle: Handle, descriptor: string): Handle =>
    handles.explicitCastArgumentsSync(handle, type(descriptor));
  /** Adds arguments of these types, which go unused. */
  const ignoring = (handle: Handle, position: number, ...names: string[]): Handle =>
    handles.dropArgumentsSync(handle, position, names.map(classOf));
  /** Replaces an argument with those of `make`, whose result takes its place. */
  const feed = (handle: Handle, position: number, make: Handle): Handle =>
    handles.collectArgumentsSync(handle, position, make);
  const inTurn = (first: Handle, then: Handle): Handle => handles.foldArgumentsSync(then, first);

  const writeInt = method(out, 'writeInt', '(I)V');
  const isNull = staticMethod('Ljava/util/Objects;', 'isNull', '(Ljava/lang/Object;)Z');
  const orNull = (write: Handle, name: string): Handle =>
    handles.guardWithTestSync(
      ignoring(cast(isNull, `(${name})Z`), 0, out),
      ignoring(feed(writeInt, 1, constant(noValue)), 1, name),
      write,
    );
  const writeBytes = inTurn(
    feed(writeInt, 1, handles.arrayLengthSync(classOf(bytes))),
    method(out, 'write', `(${bytes})V`),
  );
  const utf8 = feed(method(text, 'getBytes', `(${text})${bytes}`), 1, constant('UTF-8'));
  const get = (getter: Getter, name: string): Handle => method(resultSet, getter, `(I)${name}`);
  /** Each is `(out, resultSet, column)`. */
  const copiers: Record<Getter, Handle> = {
    getString: feed(orNull(feed(writeBytes, 1, utf8), text), 1, get('getString', text)),
    getBytes: feed(orNull(writeBytes, bytes), 1, get('getBytes', bytes)),
    getDouble: inTurn(
      feed(method(out, 'writeDouble', '(D)V'), 1, get('getDouble', 'D')),
      ignoring(feed(method(out, 'writeBoolean', '(Z)V'), 1, method(resultSet, 'wasNull', '()Z')), 2, 'I'),
    ),
  };

  // for (column = 1; column < list.size(); column++) list.get(column)(out, resultSet, column)
  const row = `${out}${resultSet}${list}`;
  const copier = cast(
    method(list, 'get', '(I)Ljava/lang/Object;'),
    `(${list}I)Ljava/lang/invoke/MethodHandle;`,
  );
  const copy = feed(handles.exactInvokerSync(type(`(${out}${resultSet}I)V`)), 0, copier);
  const copyRow = handles.countedLoopSync(
    constant(1),
    ignoring(method(list, 'size', '()I'), 0, out, resultSet),
    null,
    handles.permuteArgumentsSync(copy, type(`(I${row})V`), [3, 0, 1, 2, 0]),
  );

  // while (signum(out.size() / batchBytes) != 1 && resultSet.next()) copyRow(out, resultSet, list)
  const divide = feed(staticMethod('Ljava/lang/Math;', 'floorDiv', '(II)I'), 1, constant(batchBytes));
  const batches = feed(divide, 0, method(out, 'size', '()I'));
  const isFull = cast(feed(staticMethod('Ljava/lang/Integer;', 'signum', '(I)I'), 0, batches), `(${out})Z`);
  const next = ignoring(method(resultSet, 'next', '()Z'), 0, out);
  const goesOn = handles.guardWithTestSync(isFull, handles.emptySync(type(`(${out}${resultSet})Z`)), next);
  const copyRows = handles.whileLoopSync(null, goesOn, copyRow);

  // buffer = new ByteArrayOutputStream(); copyRows(new DataOutputStream(buffer), resultSet, list); buffer.toByteArray()
  const newOut = cast(create(out, '(Ljava/io/OutputStream;)V'), `(${buffer})${out}`);
  const written = ignoring(method(buffer, 'toByteArray', `()${bytes}`), 1, resultSet, list);
  const readBatch = feed(inTurn(feed(copyRows, 0, newOut), written), 0, create(buffer, '()V'));

  const Arrays = load('java.util.Arrays');
  return async function* (results, getters) {
    // Columns count from 1, so the first entry goes unused.
    const columns = Arrays.asListSync([copiers.getString, ...getters.map((getter) => copiers[getter])]);
    for (let more = true; more; ) {
      const batch = await readBatch.invokeWithArguments([results, columns]);
      more = batch.length >= batchBytes;
      if (batch.length) yield decode(batch, getters);
    }
  };
}

import { present } from '../connectors/catalog.js';
import type { ColumnType } from '../contracts/column-type.js';
import type { Member } from '../contracts/connector.js';
import type { Column, Table } from '../contracts/table.js';
import { formatTableName } from '../sql/table-name.js';
import { type Sql, sql } from '../sql/tag.js';
import { DqError } from '../support/errors.js';
import { findByName, suggest } from '../support/nearest.js';
import { plural } from '../support/numbers.js';
import { listMembers } from './list.js';
import type { MemberPath } from './names.js';
import { type Contents, interpretMember, measureContents, readContents, typedMember } from './values.js';

/** Where a name leads by a struct's declared fields. `keys` are left for JSON. */
interface Place {
  name: string;
  value: Sql;
  type: ColumnType;
  keys: string[];
}

const noMember = (table: Table, name: string, more: string): DqError =>
  Object.assign(new DqError(`${table.name} has no column ${name}${more}`), { code: 'NO_MEMBER' });

function followFields(table: Table, place: Place): Place {
  const { members } = table.database.dialect;
  const [key, ...keys] = place.keys;
  const { fields = [] } = place.type;
  const read = (name: string): Sql | undefined => members?.field?.(place.value, place.type, name);
  if (key === undefined || !fields[0] || !read(fields[0].name)) return place;
  const nameOf = (field: string): string => `${place.name}.${formatTableName([field])}`;
  const field = findByName(fields, key, ({ name }) => name);
  if (!field) {
    const names = fields.map(({ name }) => nameOf(name));
    throw noMember(table, nameOf(key), `.${suggest(nameOf(key), names)}`);
  }
  return followFields(table, {
    name: nameOf(field.name),
    value: present(read(field.name)),
    type: field.type,
    keys,
  });
}

const asJson = ({ database }: Table, { value, type }: Place): Sql =>
  type.kind === 'nested' ? database.dialect.text(value, type) : value;

function readJson(table: Table, place: Place, keys: string[]): { json: Sql; text: Sql } {
  const { database } = table;
  const { name, type } = place;
  const json = database.dialect.members?.json;
  if (!json) {
    throw new DqError(
      `dq cannot reach into ${name}, which is ${type.native}, on ${database.type}. Select the member in a query, and check that.`,
    );
  }
  return json.member(asJson(table, place), keys);
}

/** 1 for a row in which a key on the way to the member is twice in its object, so that readers disagree on its value. */
function repeatFlag(table: Table, place: Place): Sql {
  const isRepeated = table.database.dialect.members?.json?.isRepeated;
  if (!isRepeated) return sql`0`;
  const tests = place.keys.map((_, i) => isRepeated(asJson(table, place), place.keys.slice(0, i + 1)));
  return sql`CASE WHEN ${sql.or(tests)} THEN 1 ELSE 0 END`;
}

/** A double keeps this many digits. */
const doubleDigits = 15;

function textFor(table: Table, place: Place, { values, strings, nested, whole, scale }: Contents): Sql {
  const quickText = table.database.dialect.members?.json?.quickText;
  const isSafe = strings === values || (nested === 0 && whole + scale <= doubleDigits);
  return quickText && isSafe
    ? quickText(asJson(table, place), place.keys)
    : readJson(table, place, place.keys).text;
}

/** A dry run reads no row, and takes a member for text. */
const unread: Contents = { ...readContents([]), keys: 1 };

/** One scan of the whole table, in which a member that no row has is told from one that is always null. */
async function takeContents(table: Table, parent: Column, places: Place[]): Promise<Contents[]> {
  const { database } = table;
  const { dialect } = database;
  const members = places.map((place) => readJson(table, place, place.keys));
  const jsons = sql.numbered(
    'dq_json',
    members.map(({ json }) => json),
  );
  const texts = sql.numbered(
    'dq_text',
    members.map(({ text }) => text),
  );
  const repeats = sql.numbered(
    'dq_repeat',
    places.map((place) => repeatFlag(table, place)),
  );
  const figures = jsons.names.map((json, i) =>
    measureContents(dialect, json, present(texts.names[i]), present(repeats.names[i])),
  );
  // Some engines give NULL for text that is not JSON.
  const whole = parent.type.kind === 'text' && readJson(table, present(places[0]), []).json;
  const broken = whole ? sql`CASE WHEN ${parent.sql} IS NOT NULL AND ${whole} IS NULL THEN 1 ELSE 0 END` : 0;
  const rows = sql`SELECT ${broken} AS dq_broken, ${jsons.list}, ${texts.list}, ${repeats.list} FROM ${table.from}`;
  const { list } = sql.numbered('dq_', [sql`MAX(dq_broken)`, ...figures.flat()]);
  const [[isBroken, ...cells] = []] = await database.query(
    sql`SELECT ${list} FROM (${dialect.fence?.(rows) ?? rows}) dq_members`,
  );
  if (Number(isBroken))
    throw new DqError(`Not every value of ${parent.name} is JSON, so dq cannot reach into it.`);
  return figures.map(({ length }, i) => readContents(cells.slice(i * length, (i + 1) * length)));
}

/** Finds members of one column. `table` has no filters. Each promise is for one path. */
export function findMembers(table: Table, paths: MemberPath[], dryRun: boolean): Promise<Member>[] {
  const { dialect } = table.database;
  const { parent } = present(paths[0]);
  const places = paths.map(async ({ keys }) => {
    const place = followFields(table, { name: parent.name, value: parent.sql, type: parent.type, keys });
    if (place.keys.length > 0) readJson(table, place, place.keys);
    return place;
  });
  const scan = Promise.allSettled(places).then(async (settled) => {
    const inJson = settled.flatMap((each) =>
      each.status === 'fulfilled' && each.value.keys.length ? [each.value] : [],
    );
    const contents = inJson.length && !dryRun ? await takeContents(table, parent, inJson) : [];
    return new Map(inJson.map((place, i) => [place, contents[i]]));
  });
  return places.map(async (placing): Promise<Member> => {
    const place = await placing;
    if (place.keys.length === 0) return { name: place.name, type: place.type, sql: place.value };
    const name = `${place.name}.${formatTableName(place.keys)}`;
    const contents = (await scan).get(place) ?? unread;
    if (contents.keys === 0) {
      const hint = suggest(name, await listMembers(table, parent));
      throw noMember(table, name, `, and no row has such a member.${hint}`);
    }
    if (contents.repeats > 0) {
      throw new DqError(
        `${name} has two values in ${plural(contents.repeats, 'row')}, where an object has a key twice. Remove one.`,
      );
    }
    const text = textFor(table, place, contents);
    return {
      name,
      ...typedMember(dialect, text, contents),
      interpret: async (as) => interpretMember(dialect, text, contents, as),
    };
  });
}

import { type ColumnType, type Dialect, DqError, isTemporal, type Sql, sql, standardSql } from '@dq/core';
import { asciiBoundaries } from '@dq/core/connector';
import { regexEnd, type Spellings } from './spellings.js';
import { columnType, nativeType } from './types.js';

/** Text whose collation ignores case, accents or final blanks. */
export interface LooseType extends ColumnType {
  loose: true;
}

/** Stands for canonical text. Selecting it is always right, because cells are made canonical as they are read. */
interface StandIn extends Sql {
  value: Sql;
  type: ColumnType;
}

const isStandIn = (text: Sql): text is StandIn => 'value' in text && 'type' in text;

function refuse(what: string): never {
  throw new DqError(`dq knows no way to ${what} in this database over JDBC. Use a sql check instead.`);
}

/** For an expression that works on the characters in the database. */
function realText(text: Sql): Sql {
  return isStandIn(text) && text.type.kind !== 'text' ? refuse(`treat ${text.type.native} as text`) : text;
}

export function createDialect(spellings: Spellings, acceptLoose: boolean): Dialect {
  const { quote, literal, varchar, bytes, matches, percentile, bitXor, epoch, isNaN: testNaN } = spellings;

  function text(value: Sql, type: ColumnType): Sql {
    if (varchar && type.kind === 'integer') return varchar(value, 40);
    if (varchar && type.kind === 'uuid') return sql`LOWER(${varchar(value, 36)})`;
    // A cast cuts in silence, so it needs the true length.
    const bare = type.fixed
      ? sql`RTRIM(${varchar && type.length ? varchar(value, type.length) : value})`
      : value;
    const { render } = (type.kind === 'text' && spellings.ordered?.(bare)) || bare;
    const standIn: StandIn = { render, value, type };
    return standIn;
  }

  /** Values that are not text compare as themselves. */
  function comparable(given: Sql): Sql {
    if (!isStandIn(given)) return given;
    if ('loose' in given.type && !acceptLoose) {
      throw new DqError(
        `The collation of ${given.value.render(spellings)} ignores case, accents or final blanks, so it cannot be compared exactly. Set loose_collation: accept on the connection to go by the collation.`,
      );
    }
    return given.type.kind === 'text' ? given : given.value;
  }

  function typed(value: string, type: ColumnType): Sql {
    if (type.kind === 'binary') return bytes?.(value) ?? refuse('write bytes');
    if (type.kind === 'float' && type.bits !== 32 && spellings.float) return spellings.float(sql`${value}`);
    if (type.zoned) return sql`TIMESTAMP WITH TIME ZONE ${`${value}+00:00`}`;
    if (type.kind === 'json') return sql`JSON ${value}`;
    if (type.kind === 'uuid') return sql`CAST(${value} AS ${sql.raw(type.native)})`;
    return standardSql.typed(value, type);
  }

  /** Of a timestamp's text, the database can write only the date. */
  function substring(given: Sql, start: number, length: number): Sql {
    const wantsDay = isStandIn(given) && isTemporal(given.type) && start + length <= 11;
    const day = wantsDay && (given.type.zoned ? spellings.zonedDay : spellings.day)?.(given.value);
    return spellings.substring?.(day || realText(given), start, length) ?? refuse('cut text');
  }

  const float = (value: Sql): Sql => spellings.float?.(value) ?? refuse('compute with floats');

  return {
    ...standardSql,
    ...{ quote, literal, columnType, nativeType, typed, text, float, percentile, bitXor, epoch },
    exact: {
      key: comparable,
      text: (key) => key,
      ordered(given) {
        const value = comparable(given);
        if (isStandIn(given) && value !== given) return value;
        return spellings.ordered?.(value) ?? (acceptLoose ? value : refuse('order text by code point'));
      },
    },
    plain: () => true,
    length: (given) => spellings.length?.(realText(given)) ?? refuse('count characters'),
    concat: (texts) => spellings.concat?.(texts.map(realText)) ?? refuse('join texts'),
    substring,
    // Unknown, so that comparisons stream.
    fullJoin: false,
    clientText: true,
    sum(value, { kind }) {
      // Several databases keep a sum as narrow as its column. 31 digits is the most that all of them have.
      if (kind === 'integer') return sql`SUM(CAST(${value} AS DECIMAL(31, 0)))`;
      return sql`SUM(${kind === 'float' ? float(value) : value})`;
    },
    stddev: (value) => spellings.stddev?.(value) ?? refuse('compute a standard deviation'),
    mod: (value, divisor) => spellings.mod?.(value, divisor) ?? refuse('take a remainder'),
    // H2 rounds a remainder to the divisor's type.
    decimalMod: (value, divisor) => sql`(${value} - FLOOR(${value} / ${divisor}) * ${divisor})`,
    limit: spellings.limit ?? standardSql.limit,
    isNaN: (value, { kind }) => (kind === 'float' || kind === 'decimal' ? testNaN?.(value) : undefined),
    regex: matches && {
      flavour: { ...asciiBoundaries, end: regexEnd },
      matches: (given, pattern) => matches(comparable(realText(given)), pattern),
    },
  };
}

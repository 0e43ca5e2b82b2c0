import { isIP } from 'node:net';
import { memoize } from '@dq/core/support';

export type ValueTest = (value: string) => boolean;

const matching =
  (pattern: RegExp): ValueTest =>
  (value) =>
    pattern.test(value);

const month = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const day = '(?:[0-2]?\\d|3[01])';
const dates = [
  `\\d{4}[-/.](?:0?[1-9]|1[0-2])[-/.]${day}`,
  `${day}[-/.]${day}[-/.](?:19|20)\\d\\d`,
  `${day}[-/]${day}[-/]\\d\\d`,
  `(?:[a-z]{3,9},? )?${day}(?:st|nd|rd|th)?[- ]?${month}[- ,]*\\d{2,4}`,
  `(?:[a-z]{3,9},? )?${month} ${day}(?:st|nd|rd|th)?,? \\d{4}`,
];

export const isDateText = matching(
  new RegExp(`^(?:${dates.join('|')})(?:,?[ T]\\d\\d?:\\d\\d.{0,24})?$`, 'i'),
);
export const isCompactDate = matching(/^(19|20)\d\d-?(0[1-9]|1[0-2])([0-3]\d(T?\d{6}Z?)?)?$/);
export const isEmail = matching(/^[^\s@:/]+@[^\s@/]+\.\p{L}{2,}$/u);
export const isUrl = matching(/^([a-z][a-z\d+]{1,9}:\/\/|www\.)\S+$/i);
export const isHostPath = matching(/^(\/|[\w-]+(\.[\w-]+)+(\/|$))\S*$/);
export const isUuid = matching(/^\{?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\}?$/i);
export const isAddressOfHost: ValueTest = (value) => isIP(value.replace(/\/\d{1,3}$/, '')) !== 0;
export const isNumber = matching(/^[+-]?(\d[\d,]*\.?\d*|\.\d+)(e[+-]?\d+)?$/i);
export const isFraction = matching(/^[+-]?\d[\d,.]*[.,]\d+$/);
export const isMoney = matching(
  /^-?(\p{Sc} ?-?\d[\d,. ]*|\d[\d,. ]* ?(\p{Sc}|[A-Z]{3})|[A-Z]{3} \d[\d,]*\.\d\d)$/u,
);
export const isCode = matching(/^(?=.*\d)[\w#./:-]{3,}$/);
export const isStructured = matching(/^\s*(\{.*\}|\[.*\]|<.*>)\s*$/s);

export const mayBePhone: ValueTest = (value) =>
  /^\+?[\d ().\-/]{6,22}( ?(x|ext\.?) ?\d+)?$/i.test(value) && value.replace(/\D/g, '').length >= 6;
export const isPhone: ValueTest = (value) =>
  mayBePhone(value) &&
  /^\+\d[\d ().-]{7,}|^\(\d{2,4}\) ?\d|^(1-)?\d{3}[-. ]\d{3}[-. ]\d{4}|^0\d{1,4} \d[\d ]{5,}$/.test(value);

/** A national number: it starts with the trunk prefix 0, or is written in groups. */
export const isLocalPhone = matching(
  /^(?=(\D*\d){7,13}$)(0\d{8,11}|\(?\d{2,5}\)?([ ./-]\d{2,8}){1,4})(?<!^\d+\.\d+)$/,
);

/** The Polish, Japanese, Portuguese, Swedish, Dutch and unspaced British forms. */
export const isLocalPostalCode = matching(
  /^(\d\d-\d{3}|\d{3}-\d{4}|\d{4}-\d{3}|\d{3} \d\d|\d{4}[A-Z]{2}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})$/i,
);

/** An IPv4 address with a port, in a list or in a line of a log. */
export const mentionsHost: ValueTest = (value) =>
  (value.match(/(?<![\w./])\d{1,3}(\.\d{1,3}){3}(?![\w.])/g) ?? []).some((found) => isIP(found) !== 0);

export const mayBePostalCode = matching(/^(?=.*\d)[a-z\d][a-z\d -]{2,9}$/i);
export const isPostalCode = matching(
  /^([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{5}-\d{3,4}|\d{4} [A-Z]{2})$/,
);

export const isStreet: ValueTest = (value) =>
  /\d/.test(value) &&
  value.length < 120 &&
  /\b(st|street|ave|avenue|rd|road|blvd|boulevard|lane|ln|drive|dr|way|court|ct|place|pl|square|terrace|highway|suite|apt|p\.?o\.? box|rue|via|calle|avenida|rua)\b|(stra(ß|ss)e|str\.|weg|platz|allee|straat|laan|gatan)\s/i.test(
    value,
  );

export const mayBeName = matching(/^\p{L}[\p{L}\p{M}'’.,\- ]{0,60}$/u);

const capitalised = "\\p{Lu}[\\p{L}\\p{M}'’-]*\\.?";
const particle = '(?:van|von|de[nrl]?|d[aiou]s?|la|le|bin|al|el)';

/** Two to four capitalised words, in either order. */
export const isFullName = matching(
  new RegExp(`^${capitalised},?(?: (?:${particle} ){0,2}${capitalised}){1,3}$`, 'u'),
);

const thingWords = `air airlines? airways airport airfield field intl international regional municipal national county
  city island lake river valley north south east west new united general central inc ltd llc corp co company group
  bank club fc school college hospital center centre station street and of the`;
/** Few people's names end as these English nouns and adjectives do. */
const thingEndings =
  '[a-z]{3,}(?:[st]ions?|ments?|ology|ics|ity|ities|ical|ional|ism|tures?|ences|ring|ting|ters|sed|ted)';

/** Has a word that belongs in the name of a place, a firm or a subject. */
export const namesThing = matching(
  new RegExp(`(?:^| )(?:${thingWords.split(/\s+/).join('|')}|${thingEndings})\\.?(?:[ ,]|$)`, 'i'),
);

export const hasTitleOrInitial: ValueTest = (value) =>
  isFullName(value) && /^(Mrs?|Ms|Miss|Dr|Prof|Herr|Frau|Mme|Sra?)\.? |(^| )\p{Lu}\.( |$)/u.test(value);

/** A number before some words, or after a word that ends the street's part of the line. */
export const hasHouseNumber = matching(
  /^\d{1,5}[A-Za-z]?,? \p{L}+\.? \p{L}|^\p{L}[\p{L}.'’ -]{5,}\p{Ll}\.?,? \d{1,4}[A-Za-z]?(\/\d+)?(,|$| \d{4,5} )/u,
);

const givenNames = new Set(
  `aaron adam ahmed aisha alan alex alexander ali alice amanda amy ana andrea andrew angela ann anna anne anthony
  antonio barbara ben benjamin bob brian carl carlos carol charles charlotte chen chloe chris christopher claire
  dan daniel dave david diana diego elena elizabeth emily emma eric eva eve fatima francesco frank george grace
  hannah hans helen henry hiroshi ian isabel ivan jack jacob james jan jane jason jean jennifer jessica joe john
  jorge jose joseph juan julia karen kate kevin laura lena li linda lisa liam lucas lucy luis marco maria marie
  mark martin mary matthew michael michelle mike mohammed muhammad nancy nina noah olga oliver olivia omar pablo
  patricia paul pedro peter pierre priya rachel rahul raj richard robert ryan sam samuel sandra sara sarah sofia
  sophie stefan stephen steve susan thomas tim tom victor wei william yuki`.split(/\s+/),
);

export const hasGivenName: ValueTest = (value) =>
  mayBeName(value) && value.split(/[ ,]+/, 3).some((word) => givenNames.has(word.toLowerCase()));

/** Common ones that are no ordinary words, as Brown and Young are. */
const surnames = new Set(
  `adams ahmed ali allen alvarez anderson andersson bailey becker bernard bianchi campbell carter chen clark collins
  costa davies davis diaz dubois edwards evans fernandez ferrari fischer garcia gomez gonzalez gupta hansen harris
  hernandez hoffmann huang hughes ito ivanov jackson jensen johansson johnson jones kelly khan kim kowalski kumar lee
  lewis li liu lopez martin martinez meyer miller mitchell moore morris mueller muller müller murphy nakamura nelson
  nguyen nielsen novak okafor oliveira patel pereira perez petrov phillips ramirez roberts robinson rodriguez rossi
  russo sanchez santos sato schmidt schneider scott sharma silva singh smith stewart suzuki tanaka taylor thomas
  thompson torres tran wagner walker wang weber williams wilson wright wu yamamoto yang yilmaz zhang zhao`.split(
    /\s+/,
  ),
);

const hasSurnameShape = matching(
  /^(?:Ma?c|O['’])\p{Lu}|^\p{Lu}\p{Ll}+(?:sson|[cs]k[iy]|qvist|ovich|escu|enko|oulos)$/u,
);

export const isSurname: ValueTest = (value) => surnames.has(value.toLowerCase()) || hasSurnameShape(value);

/** Whether the value is, or mentions, an email address, a social security number, a card or a bank account. */
export const revealsPerson = matching(
  /[\w.+-]@[\w-]+\.[a-z]|\b\d{3}-\d\d-\d{4}\b|^[3-6]\d{3}([ -]?\d{4}){3}$|\b[A-Z]{2}\d\d ?[A-Z\d]{4}( ?\d{4}){2,}/,
);

/** These lists come from the runtime's locale data, and are made on first use. */
const known = memoize((list): Set<string> => {
  if (list === 'currencies') return new Set(Intl.supportedValuesOf('currency'));
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => names.of(code));
  return new Set([...codes, 'USA', ...codes.map((code) => names.of(code)?.toUpperCase() ?? code)]);
});

export const isCountry: ValueTest = (value) => known('countries').has(value.toUpperCase());
export const isCurrency: ValueTest = (value) =>
  known('currencies').has(value.toUpperCase()) || /^\p{Sc}$/u.test(value);

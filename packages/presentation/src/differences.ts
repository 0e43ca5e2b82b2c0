import type { Cell, Finding } from '@dq/core';
import { inert, spellOut, splitAtDifference, startsPair } from './text.js';

/** Cyrillic and Greek letters and typographic marks, each with the Latin character that it looks like. */
const lookAlikes = new Map(
  (
    'аa еe оo рp сc уy хx іi јj ѕs һh ԁd АA ВB ЕE КK МM НH ОO РP СC ТT ХX ІI ЈJ ЅS ' +
    'οo νv ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX ' +
    "‐- –- —- −- ‘' ’' ʼ' “\" ”\""
  )
    .split(' ')
    .map(([character, latin]) => [character, latin]),
);

const invisible = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

const lookOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(invisible, '')
    .replace(/[^\0-~]/gu, (character) => lookAlikes.get(character) ?? character);

/** `text`, in which the part that departs from `other` is spelled out if the eye would miss it. */
function reveal(text: Cell, other: Cell): Cell {
  if (text === null || other === null || text === other) return text;
  // A line break and the two characters \n are shown alike, until the backslash is doubled.
  if (inert(text) === inert(other)) return text.replaceAll('\\', '\\\\');
  const [start, middle, end] = splitAtDifference(text, other);
  const hidden = lookOf(text) === lookOf(other) ? /[^\0-~]/gu : invisible;
  return start + middle.replace(hidden, spellOut) + end;
}

/**
 * Makes the two sides of each changed value look different, for people.
 *
 * @example // é against e and a combining accent becomes Caf\u00e9 against Cafe\u0301
 */
export function revealDifferences<Table extends Pick<Finding, 'columns' | 'kinds' | 'rows' | 'marks'>>(
  table: Table,
): Table {
  const { kinds = [], rows, marks } = table;
  if (!kinds.includes('side') && !kinds.includes('source')) return table;
  const otherSide = (r: number, i: number): Cell | undefined => {
    if (kinds[i] === 'source') return rows[r]?.[i + 1];
    if (kinds[i] === 'target') return rows[r]?.[i - 1];
    if (!marks?.[r]?.includes(i)) return undefined;
    if (startsPair(table, r)) return rows[r + 1]?.[i];
    return startsPair(table, r - 1) ? rows[r - 1]?.[i] : undefined;
  };
  return {
    ...table,
    rows: rows.map((row, r) => row.map((cell, i) => reveal(cell, otherSide(r, i) ?? null))),
  };
}

import { isNumeric, isTemporal, type Kind } from '@dq/core';
import type { Fit, Move } from './contract.js';
import { strayTests, withRealTypes } from './loose.js';
import { numberFit } from './numbers.js';
import { binaryFit, jsonFit, setToListFit, textFit, textToBooleanFit, uuidFit } from './texts.js';
import { instantFit, timeFit } from './times.js';

function fitOfTypes(move: Move, sameEngine: boolean): Fit | undefined {
  const { source, type } = move;
  const from = (...kinds: Kind[]): boolean => kinds.includes(source.type.kind);
  const unchanged: Fit = { tests: [], stored: [move.text], keepsApart: true };
  const isSameType = sameEngine && source.type.native === type.native;

  if (type.kind === 'boolean' && from('text')) return textToBooleanFit(move);
  if (isNumeric(type) || type.kind === 'boolean')
    return isNumeric(source.type) || from('boolean', 'text') ? numberFit(move) : undefined;
  if (isTemporal(type)) return from('date', 'timestamp', 'text') ? instantFit(move) : undefined;
  switch (type.kind) {
    case 'time':
      return from('time', 'text') ? timeFit(move) : undefined;
    case 'text':
      if (move.limits.onlyJson && from('text', 'json', 'nested')) return jsonFit(move);
      return from('binary') || (from('nested') && type.setOf) ? undefined : textFit(move);
    case 'json':
      return from('text', 'json', 'nested') ? jsonFit(move) : undefined;
    case 'uuid':
      return from('uuid', 'text', 'binary') ? uuidFit(move) : undefined;
    case 'binary':
      if (type.notation) return isSameType ? unchanged : undefined;
      return from('binary', 'text', 'uuid') ? binaryFit(move) : undefined;
    case 'interval':
      return from('time') || isSameType ? unchanged : undefined;
    case 'nested':
      if (source.type.setOf) return setToListFit(move);
      // A composite or an enum of one name may have other members in another database.
      return isSameType && type.fields && JSON.stringify(type) === JSON.stringify(source.type)
        ? unchanged
        : undefined;
    default:
      return isSameType ? unchanged : undefined;
  }
}

/** How a column's values fit their new type, unless it is not known how they would be converted. */
export function fitOf(move: Move, sameEngine: boolean): Fit | undefined {
  const fit = fitOfTypes(withRealTypes(move), sameEngine);
  return fit && { ...fit, tests: [...strayTests(move), ...fit.tests] };
}

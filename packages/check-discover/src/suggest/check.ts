import { type CheckContext, defineCheck, z } from '@dq/core';
import { plural } from '@dq/core/support';
import { modelOptions, withModel } from '../classes/model.js';
import { lookInside } from '../common/members.js';
import {
  type ColumnSurvey,
  type Survey,
  samplingNote,
  surveyStatements,
  surveyTable,
} from '../profile/survey.js';
import { findKey, suggestKeys } from './keys.js';
import { suggestList } from './lists.js';
import { markersFinding, markerUseOf } from './null-values.js';
import { suggestNumbers } from './numbers.js';
import { suggestReferences } from './references.js';
import { type Outlook, proposalsOutput, type Suggestion, suggestionsFinding } from './suggestion.js';
import { suggestNulls, suggestShape } from './table.js';
import { suggestNoPlaceholders, suggestText } from './text.js';
import { isOneLoad, suggestFreshness, suggestStable, suggestTimeRange } from './times.js';

function suggestForColumn(column: ColumnSurvey, samples: number, outlook: Outlook): Suggestion[] {
  const valued = samples > 0 && !column.stored.redacted && !column.classification.personal;
  const list = valued && suggestList(column, outlook);
  if (list) return [list];
  return [
    ...suggestText(column),
    ...suggestNumbers(column, valued, outlook),
    ...(valued ? suggestTimeRange(column, outlook.now) : []),
  ];
}

async function suggestChecks(survey: Survey, context: CheckContext): Promise<Suggestion[]> {
  const { table, samples, progress } = context;
  const { rows, sampled, columns } = survey;
  const outlook = { rows, sampled, oneLoad: isOneLoad(survey, table.name), now: Date.now() };
  if (rows === 0) return suggestShape(survey, outlook);
  progress('looking for a key');
  const key = await findKey(survey, outlook.oneLoad, context);
  const sureKey = key.byChance ? [] : key.columns;
  const ofColumns = columns.map((column) => suggestForColumn(column, samples, outlook));
  const anyText = columns.filter((_, i) => ofColumns[i]?.[0]?.check.type === 'length');
  return [
    ...suggestShape(survey, outlook),
    ...suggestStable(survey, outlook),
    ...suggestKeys(table, survey, key, outlook.oneLoad),
    ...suggestNulls(survey, sureKey, outlook),
    ...suggestFreshness(columns, outlook.now),
    ...(await suggestReferences(table, columns, sureKey)),
    ...ofColumns.flat(),
    ...suggestNoPlaceholders(anyText, outlook),
  ];
}

export const suggest = defineCheck({
  type: 'suggest',
  redacts: true,
  needsRows: () => false,
  description: 'Proposes checks that fit the data in a table',
  options: z.strictObject(modelOptions),
  plan(options, context) {
    const { table } = context;
    return {
      async judge() {
        const inside = await lookInside(table, table.columns);
        const deep = { ...context, table: inside.table };
        const survey = await withModel(await surveyTable(deep, inside.columns), options, context);
        const suggestions = await suggestChecks(survey, deep);
        const markers = markerUseOf(survey);
        const proposals = { rows: survey.rows, suggestions, markers, showsValues: context.samples > 0 };
        const personal = survey.columns.filter(({ classification }) => classification.personal);
        return {
          status: survey.rows > 0 ? 'pass' : 'warn',
          message: `${plural(suggestions.length, 'check')} proposed from ${plural(survey.rows, 'row')}, and not yet run.`,
          measure: String(suggestions.length),
          details: { rows: survey.rows, personal: personal.map(({ stored }) => stored.name) },
          scope: [...inside.scope, ...samplingNote(survey)],
          outputs: [proposalsOutput.of(proposals)],
          findings: [suggestionsFinding(suggestions, JSON.stringify), ...markersFinding(proposals)],
        };
      },
      explain: async () => surveyStatements(table, table.columns),
    };
  },
});

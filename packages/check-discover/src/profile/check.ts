import { defineCheck, fields, type Json, z } from '@dq/core';
import { plural } from '@dq/core/support';
import { modelOptions, withModel } from '../classes/model.js';
import { lookInside } from '../common/members.js';
import { chosenColumns, unchosenNote } from '../common/options.js';
import { maskedNote, personalOptions } from '../common/personal.js';
import { profileFindings, typeOf } from './findings.js';
import {
  type ColumnSurvey,
  rowsHolding,
  type Survey,
  samplingNote,
  surveyStatements,
  surveyTable,
} from './survey.js';

function summary({ rows, sampled, leading, columns }: Survey): string {
  const size = `${plural(rows, 'row')}, ${plural(columns.length, 'column')}.`;
  if (columns.every(({ exact }) => exact)) return size;
  const basis = leading
    ? `only the first ${plural(sampled, 'row')}`
    : `a sample of ${plural(sampled, 'row')}`;
  return `${size} ≈ marks an estimate from ${sampled < rows ? basis : 'the starts of long values'}.`;
}

function markerSentence({ columns }: Survey): string {
  const marked = columns.filter(({ markers }) => markers.length > 0).length;
  if (marked === 0) return '';
  return ` ${plural(marked, 'column has', 'columns have')} missing values that are not NULL: see Remarks.`;
}

function describe(column: ColumnSurvey, rows: number): Json {
  const { class: found, personal, by } = column.classification;
  return {
    name: column.stored.name,
    type: typeOf(column),
    nulls: rows - column.present,
    null_markers: rowsHolding(column, column.markers),
    distinct: column.distinct,
    estimated: !column.exact,
    class: found,
    classified_by: by,
    personal,
  };
}

export const profile = defineCheck({
  type: 'profile',
  redacts: true,
  needsRows: () => false,
  description: 'Describes each column: NULLs, distinct values, range, distribution and class',
  options: z.strictObject({
    columns: fields.columns.optional(),
    sample_rows: fields.positive.optional(),
    ...modelOptions,
    ...personalOptions,
  }),
  plan(options, context) {
    const { table, samples } = context;
    const columns = chosenColumns(table, options.columns);
    return {
      async judge() {
        const inside = await lookInside(table, columns);
        const survey = await withModel(
          await surveyTable({ ...context, table: inside.table }, inside.columns, options.sample_rows),
          options,
          context,
        );
        const { rows, sampled } = survey;
        // A column's values show those of its members.
        const personal = survey.columns
          .filter(({ classification }) => classification.personal && !options.show_personal)
          .flatMap(({ stored }) => [stored.name, stored.memberOf]);
        const masked = survey.columns.filter(
          ({ stored }) => stored.redacted || personal.includes(stored.name),
        );
        return {
          status: rows > 0 ? 'pass' : 'warn',
          message: summary(survey) + markerSentence(survey),
          measure: String(rows),
          details: {
            rows,
            sampled_rows: sampled,
            columns: survey.columns.map((column) => describe(column, rows)),
          },
          findings: profileFindings(survey, samples, masked),
          scope: [
            ...unchosenNote(table, columns),
            ...inside.scope,
            ...samplingNote(survey),
            ...maskedNote(samples ? masked.map(({ stored }) => stored) : []),
          ],
        };
      },
      explain: async () => surveyStatements(table, columns),
    };
  },
});

import { fields, z } from '@dq/core';
import { parseRange } from './excel/range.js';

const delimiter = z
  .string()
  .transform((text) => (/^(tab|\\t)$/i.test(text) ? '\t' : text))
  .refine((text) => /^[^"\r\n]{1,4}$/.test(text), 'Expected one to four characters, or tab.');

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** How to read files, wherever they are kept. */
export const readOptions = z.strictObject({
  format: z.enum(['csv', 'parquet', 'jsonl', 'xlsx']).optional(),
  sheet: z.union([z.string().min(1), z.number().transform(String)]).optional(),
  preferred_sheet: z.string().optional(),
  range: z.string().refine(parseRange, 'Expected cells such as B3:F200, B3:F or B:F.').optional(),
  totals: z.enum(['skip', 'keep']).optional(),
  delimiter: delimiter.optional(),
  quote: z
    .string()
    .transform((text) => (text === 'none' ? '' : text))
    .refine((text) => /^["'`~^$%#@*]?$/.test(text), `Expected a mark such as " or ', or none.`)
    .optional(),
  escape: z.enum(['"', '\\', 'mysql']).optional(),
  fieldnames: z
    .union([z.array(fields.name).min(1), z.string().transform((text) => text.split(','))])
    .optional(),
  skip: fields.count.optional(),
  null_values: fields
    .list(
      z.union([z.string(), z.number().transform(String)], {
        error: 'Expected text. Put quotes around NULL.',
      }),
    )
    .optional(),
  empty_rows: z.enum(['skip', 'keep']).optional(),
  encoding: z
    .string()
    .transform((label) => label.replace(/^latin-1$/i, 'latin1').replace(/^utf-8-sig$/i, 'utf-8'))
    .refine(isEncoding, 'Expected an encoding, such as utf-8, windows-1252 or utf-16le.')
    .optional(),
  decimal_mark: z.enum(['.', ',']).optional(),
  date_format: fields.list(z.string().min(1)).optional(),
  currency: fields
    .list(z.string().regex(/^[^\d\s()+,-]+$/, 'Expected a sign such as $, € or USD.'))
    .optional(),
  percent: fields.flag.optional(),
  epoch_seconds: fields.columns.optional(),
  epoch_millis: fields.columns.optional(),
  records: fields.name.optional(),
  filename: fields.flag.optional(),
});

export const options = readOptions
  .extend({ path: z.string().optional(), url: z.string().optional() })
  .transform(({ path, url, ...rest }) => ({
    ...rest,
    path: path ?? decodeURI(url?.replace(/^\w+:\/\//, '') ?? ''),
  }))
  .refine(
    ({ path }) => path !== '',
    'Give the path of a file or a folder, or a pattern such as exports/*.csv.',
  );

export type ReadOptions = z.infer<typeof readOptions>;
export type Options = z.infer<typeof options>;

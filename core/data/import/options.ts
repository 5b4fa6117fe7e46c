import { z } from 'zod'

export const decimalMark = z.enum(['.', ','])
export const dateOrder = z.enum(['day-first', 'month-first'])
export const columnType = z.enum(['numeric', 'date', 'categorical', 'label'])

/** What spreadsheets save text in, by the Encoding Standard's names. */
export const ENCODINGS = {
  'utf-8': 'Unicode (UTF-8)',
  'windows-1252': 'Western European',
  macintosh: 'Western European (Mac)',
  'windows-1250': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-874': 'Thai',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
}

/** Whatever is left out is detected. */
export const importOptions = z.strictObject({
  /** A name, or a position from 1. */
  sheet: z.union([z.string(), z.int().min(1)]).optional(),
  /** From 1, or 0 for a table without names. */
  headerRow: z.int().min(0).optional(),
  /** Every row down to this one is data, totals included, and none below it. */
  lastRow: z.int().min(1).optional(),
  /** A space stands for any run of spaces and tabs, and two for a run of two or more. */
  separator: z
    .string()
    .regex(/^([^"\r\n]| {2})$/, 'Give one character, and not a quote or a line break')
    .optional(),
  /** Of a text file that is in neither Unicode nor Windows-1252. */
  encoding: z.enum(Object.keys(ENCODINGS) as [keyof typeof ENCODINGS]).optional(),
  decimal: decimalMark.optional(),
  dateOrder: dateOrder.optional(),
  /** Codes for a missing value, besides the usual spellings. */
  missing: z.array(z.union([z.string(), z.number()])).optional(),
  /** Pairs of a column's name and a code for a missing value in that column alone. */
  missingIn: z.array(z.tuple([z.string(), z.string()])).optional(),
  /** Pairs of a column's name and its type. */
  types: z.array(z.tuple([z.string(), columnType])).optional(),
  /** Numeric columns whose stray text is read as missing. */
  straysAsMissing: z.array(z.string()).optional(),
  /** Columns whose levels are merged where they differ only by case or spacing. */
  mergeSimilar: z.array(z.string()).optional(),
})

export type ImportOptions = z.infer<typeof importOptions>
export type DecimalMark = z.infer<typeof decimalMark>
export type DateOrder = z.infer<typeof dateOrder>
export type ColumnType = z.infer<typeof columnType>

/** The options of a second file, which has its own layout, and shares the first's alphabet, missing codes and repairs. */
export function forSecondFile(first: ImportOptions, own: ImportOptions = {}): ImportOptions {
  const lists = (['missing', 'missingIn', 'straysAsMissing', 'mergeSimilar'] as const)
    .filter((option) => first[option])
    .map((option) => [option, [...first[option]!, ...(own[option] ?? [])]])
  return { ...(first.encoding && { encoding: first.encoding }), ...own, ...Object.fromEntries(lists) }
}

export const TYPE_NAMES: Record<ColumnType, string> = {
  numeric: 'Numbers',
  date: 'Dates',
  categorical: 'Categories',
  label: 'Labels',
}

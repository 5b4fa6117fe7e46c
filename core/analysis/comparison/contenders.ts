import { columnLetters } from '../../data/import/cells'
import type { Table } from '../../data/table'
import { InputError } from '../../errors'
import { formatCount } from '../../report/format'
import { engineOf } from '../engines'
import { MIN_ROWS, type Sample } from '../sample'
import type { Analysis, Regression } from '../schema'
import { takeSample } from '../take-sample'
import { KIND_LABELS } from '../title'

export interface Candidate {
  analysis: Analysis
  /** On all of its own rows, if the host has it at hand. */
  fit?: object
}

/** An analysis on the rows that all can use. */
export interface Contender {
  name: string
  analysis: Regression
  sample: Sample
  fit?: object
}

/** An analysis that could not take part. */
export interface Absence {
  name: string
  reason: string
}

/** Short names, with only as much added as tells them apart. */
function distinctNames(analyses: Regression[]): string[] {
  const details = [
    (analysis: Regression) => engineOf(analysis).variant?.(analysis),
    ({ predictors }: Regression) => (predictors ? formatCount(predictors.length, 'predictor') : 'all predictors'),
  ]
  const parts = analyses.map(({ title, analysis }) => [title?.trim() || KIND_LABELS[analysis]])
  const namesNow = (): string[] => parts.map(([name, ...more]) => (more.length ? `${name} (${more.join(', ')})` : name))
  for (const detail of details) {
    const [names, texts] = [namesNow(), analyses.map(detail)]
    texts.forEach((text, i) => {
      if (text && names.some((name, k) => name === names[i] && texts[k] !== text)) parts[i].push(text)
    })
  }
  // Letters, because the window numbers namesakes over the whole project and only some may be compared.
  return namesNow().map((name, i, names) => {
    const namesakes = names.flatMap((other, k) => (other === name ? [k] : []))
    return namesakes.length > 1 ? `${name} ${columnLetters(namesakes.indexOf(i))}` : name
  })
}

/** The work's result, or nothing if this analysis alone cannot do it. */
export function unlessAbsent<Result>(name: string, absences: Absence[], work: () => Result): Result[] {
  try {
    return [work()]
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    absences.push({ name, reason: error.message })
    return []
  }
}

export function requireTwo(count: number, absences: Absence[]): void {
  if (count >= 2) return
  const reasons = absences.map(({ name, reason }) => `${name}: ${reason}`)
  throw new InputError(['A comparison needs two analyses that can be fitted.', ...reasons].join(' '))
}

function regressionsOf(candidates: Candidate[]): Regression[] {
  return candidates.map(({ analysis }) => {
    if (analysis.analysis !== 'james-stein' && analysis.response === candidates[0].analysis.response) return analysis
    throw new InputError('Only linear regressions and Gaussian processes of one response can be compared.')
  })
}

/** Brings the analyses to the rows that none of them leaves out. `lost` counts the rows that only some could use. */
export function lineUp(
  table: Table,
  candidates: Candidate[],
): { contenders: Contender[]; absences: Absence[]; lost: number } {
  const analyses = regressionsOf(candidates)
  const absences: Absence[] = []
  const sampleIn = (source: Table, analysis: Regression): Sample =>
    takeSample(source, engineOf(analysis).roles(analysis))
  const own = distinctNames(analyses).flatMap((name, i) =>
    unlessAbsent(name, absences, () => ({
      name,
      analysis: analyses[i],
      sample: sampleIn(table, analyses[i]),
      fit: candidates[i].fit,
    })),
  )
  requireTwo(own.length, absences)

  const users = new Int32Array(table.rowCount)
  for (const { sample } of own) sample.rows.forEach((row) => users[row]++)
  const excluded = users.map((count) => Number(count < own.length))
  const shared = excluded.reduce((count, isOut) => count + 1 - isOut, 0)
  if (shared < MIN_ROWS) {
    throw new InputError(
      `These analyses share ${formatCount(shared, 'complete row')}, too few to compare them. Leave out a predictor with many blanks.`,
    )
  }
  const contenders = own.flatMap((contender): Contender[] => {
    const { name, analysis, sample } = contender
    if (sample.rows.length === shared) return [contender]
    return unlessAbsent(name, absences, () => ({ name, analysis, sample: sampleIn({ ...table, excluded }, analysis) }))
  })
  requireTwo(contenders.length, absences)
  return { contenders, absences, lost: users.filter(Boolean).length - shared }
}

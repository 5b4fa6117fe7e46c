import type { Table } from '../data/table'
import { InputError } from '../errors'
import { sumOf } from '../numeric/arrays'
import { finding, paragraph, reference, warning } from '../report/blocks'
import { formatCount } from '../report/format'
import type { Block, Section } from '../report/report'
import { withStage, type Runtime } from '../runtime'
import { lineUp, requireTwo, unlessAbsent, type Candidate, type Contender } from './comparison/contenders'
import { evidenceBlocks, evidenceOf, evidenceSentence, type Evidence } from './comparison/evidence'
import { rank, rankingBlocks, rankingSentences, type Standing } from './comparison/ranking'
import { engineOf } from './engines'
import type { Sample } from './sample'
import type { HeldOut, Learner, Scheme } from './validation/held-out'
import { holdOutMean } from './validation/mean-only'
import { holdOutOnce } from './validation/remembered'
import { pointwise, scoredByAll } from './validation/scores'
import { MEAN_ONLY, thinningNotes, unscoredRows } from './validation/wording'

export type { Candidate }

interface Judged {
  name: string
  heldOut: HeldOut
  evidence: Evidence
}

/** The first analysis sets the folds for all. */
const schemeOf = ([{ analysis }]: Contender[]): Scheme => ({
  folds: analysis.view.folds,
  seed: analysis.seed,
  level: analysis.view.level,
})

/** The sample of the common null model, which has weights only if all analyses have the same. */
function nullSample([{ sample }, ...others]: Contender[]): Sample {
  const isShared = others.every((other) => other.sample.weights?.name === sample.weights?.name)
  return { ...sample, predictors: [], weights: isShared ? sample.weights : undefined }
}

function standingsOf(judged: Judged[], common: Sample, scheme: Scheme): { standings: Standing[]; scored: number } {
  const entries = [...judged, { name: MEAN_ONLY, heldOut: holdOutMean(common, scheme) }]
  const positions = scoredByAll(entries.map(({ heldOut }) => heldOut))
  if (positions.length < 2) {
    throw new InputError('Too few rows could be predicted by every analysis. Leave out factors with many rare levels.')
  }
  const standings = rank(
    entries.map(({ name, heldOut }, index) => ({
      name,
      scores: pointwise(heldOut, common.response.values, positions),
      isBaseline: index === judged.length,
    })),
  )
  return { standings, scored: positions.length }
}

function methods({ rows, weights }: Sample, { folds, seed }: Scheme, scored: number): Block[] {
  return [
    paragraph(
      `The ${formatCount(rows.length, 'row')} were split at random into ${Math.min(folds, rows.length)} folds (seed ${seed}), the ` +
        'same for every analysis. Each analysis was repeated in full without each fold, including its search and any ' +
        `tuning, and then predicted that fold. Scores are means over ${formatCount(scored, 'held-out row')}. Standard ` +
        'errors of differences are paired by row (Vehtari, Gelman and Gabry 2017). They treat the rows as independent, ' +
        'and are too small where there are fewer than about 100. Bayes factors use all these rows, and are against the ' +
        `model with only a mean${weights ? `, weighted by ${weights.name}` : ''}, under the priors on the mean and the noise that all analyses share.`,
    ),
    reference(
      'Vehtari, A., Gelman, A. and Gabry, J. (2017). Practical Bayesian model evaluation using leave-one-out cross-validation and WAIC. Statistics and Computing, 27, 1413–1432.',
    ),
  ]
}

function rowsSentence({ rows }: Sample, lost: number): string {
  const sentence = `All were judged on the same ${formatCount(rows.length, 'row')} and the same folds.`
  return lost > 0
    ? `${sentence} That leaves out ${formatCount(lost, 'row')} which only some of them could use.`
    : sentence
}

export function compareAnalyses(table: Table, candidates: Candidate[], runtime: Runtime): Section[] {
  const { contenders, absences, lost } = lineUp(table, candidates)
  const [scheme, common] = [schemeOf(contenders), nullSample(contenders)]
  const judged = contenders.flatMap((contender) => {
    const { name, analysis, sample } = contender
    return unlessAbsent(name, absences, () => ({
      name,
      evidence: evidenceOf(contender, common, withStage(runtime, `Weighing ${name}`)),
      heldOut: holdOutOnce(
        table,
        engineOf(analysis) as Learner,
        { sample, analysis, scheme },
        runtime,
        `Cross-validating ${name}`,
      ),
    }))
  })
  requireTwo(judged.length, absences)
  const { standings, scored } = standingsOf(judged, common, scheme)
  const evidence = judged.map((of) => of.evidence)
  const sentences = [
    ...rankingSentences(standings, common.response.name),
    evidenceSentence(evidence),
    rowsSentence(common, lost),
  ]
  return [
    {
      id: 'finding',
      title: 'Finding',
      blocks: [
        ...sentences.filter((sentence) => sentence !== undefined).map(finding),
        ...absences.map(({ name, reason }) => warning(`“${name}” is left out. ${reason}`)),
      ],
    },
    {
      id: 'ranking',
      title: 'Cross-validation',
      blocks: [
        ...rankingBlocks(standings, scheme.level),
        ...judged.flatMap(({ name, heldOut }) => unscoredRows(heldOut, `${name}: `)),
        ...thinningNotes(common.rows.length),
      ],
    },
    { id: 'evidence', title: 'Evidence', blocks: evidenceBlocks(evidence) },
    { id: 'methods', title: 'Methods', blocks: methods(common, scheme, scored) },
  ]
}

export function estimateComparison(table: Table, candidates: Candidate[], threads: number): number {
  const { contenders, absences } = lineUp(table, candidates)
  const { folds } = schemeOf(contenders)
  const seconds = contenders.flatMap(({ name, analysis, sample, fit }) =>
    unlessAbsent(
      name,
      absences,
      () => (folds + (fit ? 0 : 1)) * engineOf(analysis).estimateSeconds(sample, analysis, threads),
    ),
  )
  return sumOf(seconds)
}

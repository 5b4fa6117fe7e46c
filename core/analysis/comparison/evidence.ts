import { columnsFrom, note } from '../../report/blocks'
import { formatBayesFactor, listNames } from '../../report/format'
import type { Block, TableBlock } from '../../report/report'
import { extent } from '../../report/thin'
import type { Runtime } from '../../runtime'
import { engineOf } from '../engines'
import type { Sample } from '../sample'
import { nullFit } from '../validation/mean-only'
import type { Contender } from './contenders'

/** Natural logs of Bayes factors against the common null model. */
export interface Evidence {
  name: string
  log?: number
  underOtherPriors: { label: string; logEvidence: number }[]
}

/** Below this Bayes factor the evidence is “not worth more than a bare mention” (Kass and Raftery 1995). */
const LOG_NOTABLE = Math.log(3)

/** The intercept-only model's log marginal likelihood, up to a constant that depends on n alone. */
function logNullLikelihood(sample: Sample): number {
  const { total, root } = nullFit(sample)
  const logWeights = sample.weights?.values.reduce((sum, weight) => sum + Math.log(weight), 0) ?? 0
  return (logWeights - Math.log(total)) / 2 - (sample.rows.length - 1) * Math.log(root)
}

/** An engine weighs against the null model with its own weights, which may differ from those of `common`. */
export function evidenceOf(
  { name, analysis, sample, fit: known }: Contender,
  common: Sample,
  runtime: Runtime,
): Evidence {
  const engine = engineOf(analysis)
  const fitted = { sample, analysis, runtime, fit: known ?? engine.fit(sample, analysis, runtime) }
  const log = engine.logEvidence?.(fitted)
  if (log === undefined) return { name, underOtherPriors: [] }
  const shift =
    sample.weights?.name === common.weights?.name ? 0 : logNullLikelihood(sample) - logNullLikelihood(common)
  const others = engine.evidenceSensitivity?.(fitted) ?? []
  return {
    name,
    log: log + shift,
    underOtherPriors: others.map(({ label, logEvidence }) => ({ label, logEvidence: logEvidence + shift })),
  }
}

const ranked = (evidence: Evidence[]): Required<Evidence>[] =>
  evidence.filter((of): of is Required<Evidence> => of.log !== undefined).sort((a, b) => b.log - a.log)

const logRange = ({ log, underOtherPriors }: Required<Evidence>): [number, number] =>
  extent([log, ...underOtherPriors.map(({ logEvidence }) => logEvidence)])

/** What the Bayes factors say of the two leading analyses, if two have one. */
export function evidenceSentence(evidence: Evidence[]): string | undefined {
  const [first, second] = ranked(evidence)
  if (!second) return undefined
  const factor = formatBayesFactor(first.log - second.log)
  if (first.log < 0) return 'The Bayes factors favour the mean alone over every analysis.'
  if (first.log - second.log < LOG_NOTABLE) {
    return `The Bayes factor of ${factor} for “${first.name}” over “${second.name}” hardly tells them apart.`
  }
  const sentence = `The Bayes factor favours “${first.name}” over “${second.name}” by ${factor}`
  if (first.underOtherPriors.length + second.underOtherPriors.length === 0) return `${sentence}.`
  const least = logRange(first)[0] - logRange(second)[1]
  if (least >= LOG_NOTABLE)
    return `${sentence}, and by at least ${formatBayesFactor(least)} under the other priors tried.`
  return `${sentence}, but that depends on the priors: it falls to ${formatBayesFactor(least)} under others.`
}

function sensitivityTable(order: Required<Evidence>[]): TableBlock {
  const rows = order.flatMap((of) => {
    const rival = order.find((other) => other !== of)
    const priors =
      of.underOtherPriors.length > 0 ? [{ label: 'As fitted', logEvidence: of.log }, ...of.underOtherPriors] : []
    return priors.map(({ label, logEvidence: log }) => ({
      name: of.name,
      label,
      log,
      overRival: rival && log - rival.log,
      isReversed: rival !== undefined && log > rival.log !== of.log > rival.log,
    }))
  })
  return {
    type: 'table',
    id: 'evidence-sensitivity',
    title: 'Bayes factors under other priors',
    caption:
      'A Bayes factor depends on the priors far more than predictions do. The best rival is the other analysis with ' +
      'the highest Bayes factor. Rows in bold reverse the order of the two.',
    columns: columnsFrom(rows, [
      ['Analysis', 'text', ({ name }) => name],
      ['Priors', 'text', ({ label }) => label],
      ['Against the mean only', 'bayes-factor', ({ log }) => log],
      order.length > 1 && ['Against the best rival', 'bayes-factor', ({ overRival }) => overRival],
    ]),
    marked: rows.flatMap(({ isReversed }, row) => (isReversed ? [row] : [])),
  }
}

export function evidenceBlocks(evidence: Evidence[]): Block[] {
  const order = ranked(evidence)
  const blocks: Block[] = []
  if (order.length > 0) {
    blocks.push({
      type: 'table',
      id: 'evidence',
      title: 'Bayes factors against the common null model',
      caption:
        'How many times more probable the data are under each analysis than under a model with only a mean. A linear ' +
        'regression’s is averaged over all its models. A prior that was tuned to these data flatters its own.',
      columns: columnsFrom(order, [
        ['Analysis', 'text', ({ name }) => name],
        ['Against the mean only', 'bayes-factor', ({ log }) => log],
        ['Against the strongest', 'bayes-factor', ({ log }) => log - order[0].log],
        ['Natural log', 'number', ({ log }) => log, { help: 'Of the Bayes factor against the mean only', decimals: 2 }],
      ]),
    })
  }
  const without = evidence.filter(({ log }) => log === undefined).map(({ name }) => `“${name}”`)
  if (without.length > 0) {
    blocks.push(
      note(
        `There is no Bayes factor against the mean for ${listNames(without)}. It needs a proper prior on everything but ` +
          'the mean and the noise, and a sum over all of it. Forced terms, a linear trend, hyperparameters that are ' +
          'optimised or given, and some sampled or approximate fits lack that. Cross-validation applies to all.',
      ),
    )
  }
  if (order.some(({ underOtherPriors }) => underOtherPriors.length > 0)) blocks.push(sensitivityTable(order))
  return blocks
}

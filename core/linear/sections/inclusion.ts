import { columnsFrom, figureBlock } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import type { TableBlock } from '../../report/report'
import { inclusionColumns, rowLimitFor, usesMatchedModels } from './coefficient-table'
import { hasChoice, PLOTTED_TERMS, rankedTerms, type LinearContext, type LinearSection } from './context'
import { evidenceGrade, onlyLikeliest, sentences, termName, termNoun } from './wording'

/** So that the figure shares the first page with the finding. */
const LEADING_TERMS = 15

function inclusionFigure(context: LinearContext): Figure {
  const { fit } = context
  const [all, noun] = [rankedTerms(context), termNoun(fit)]
  const terms = all.length > PLOTTED_TERMS ? all.slice(0, LEADING_TERMS) : all
  return {
    id: 'inclusion-probabilities',
    title: 'Inclusion probabilities',
    caption: sentences(
      `Each bar is the probability that a ${noun} belongs in the model, and each ring is that probability before the data.`,
      `A bar that passes its ring is evidence for the ${noun}, and one that falls short is evidence against it.`,
      onlyLikeliest(terms.length, all.length),
    ),
    x: { label: 'Probability of inclusion', min: 0, max: 1 },
    y: { categories: terms.map((term) => termName(fit, term)) },
    layers: [
      { mark: 'bars', label: 'Posterior', values: terms.map((term) => fit.inclusion[term].posterior) },
      {
        mark: 'points',
        label: 'Prior',
        tone: 'alert',
        hollow: true,
        x: terms.map((term) => fit.inclusion[term].prior),
        y: [...terms.keys()],
      },
    ],
  }
}

function termTable(context: LinearContext): TableBlock {
  const { fit } = context
  const terms = rankedTerms(context)
  const isMatched = usesMatchedModels(context)
  function verdict(term: number): string {
    const { log } = fit.inclusion[term][isMatched ? 'overMatched' : 'overAll']
    return Number.isNaN(log) ? '' : `${evidenceGrade(log)}, ${log > 0 ? 'for' : 'against'}`
  }
  return {
    type: 'table',
    id: 'inclusion',
    title: 'Inclusion of each term',
    caption: sentences(
      'A factor, an interaction or a group enters a model whole, and an interaction or a power only with the terms that it is made from.',
      isMatched
        ? 'BF incl compares the models that have a term with the same models without it, leaving aside those in which an interaction or a power needs it.'
        : 'BF incl compares all models that have a term with all that lack it.',
    ),
    rowLimit: rowLimitFor(terms.length),
    columns: columnsFrom(terms, [
      ['Term', 'text', (term) => termName(fit, term)],
      ['Coefficients', 'integer', (term) => fit.space.design.terms[term].columns.length],
      ...inclusionColumns<number>(context, terms),
      ['Evidence', 'text', verdict],
    ]),
  }
}

export const inclusionSection: LinearSection = {
  id: 'inclusion',
  title: 'What matters',
  viewKeys: ['inclusionOver'],
  applies: hasChoice,
  build(context) {
    // Where each term is one coefficient, the table of coefficients already says it all.
    const hasWideTerms = context.fit.space.design.terms.some(({ columns }) => columns.length > 1)
    return [figureBlock(inclusionFigure(context)), ...(hasWideTerms ? [termTable(context)] : [])]
  },
}

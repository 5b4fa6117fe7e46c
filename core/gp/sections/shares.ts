import { byLargest } from '../../numeric/arrays'
import { columnsFrom } from '../../report/blocks'
import type { ModelSection } from './context'
import { sharesCaption } from './wording'

export const sharesSection: ModelSection = {
  id: 'shares',
  title: 'What each predictor explains',
  applies: ({ sample }) => sample.predictors.length > 1,
  build(context) {
    const [{ sample }, shares] = [context, context.shares()]
    const ranked = byLargest(shares)
    return [
      {
        type: 'table',
        id: 'shares',
        title: 'Shares of explained variation',
        caption: sharesCaption(sample.response.name),
        rowLimit: 15,
        columns: columnsFrom(ranked, [
          ['Predictor', 'text', (j) => sample.predictors[j].name],
          ['Share', 'percent', (j) => shares[j], { bar: true }],
        ]),
      },
    ]
  },
}

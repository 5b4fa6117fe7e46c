import { linearEngine } from '../../../../core/linear/engine'
import { sum } from '../../../support/arithmetic'

export const sectionsOf = (context) => linearEngine.sections.filter((section) => section.applies?.(context) ?? true)

/** The same fit, shown in another way. */
export const viewed = (context, view) => ({
  ...context,
  analysis: { ...context.analysis, view: { ...context.analysis.view, ...view } },
})

/** One built section, as a reader would look things up in it. */
export function read(context, id, view = {}) {
  const shown = viewed(context, view)
  const blocks = sectionsOf(shown)
    .find((section) => section.id === id)
    .build(shown, linearEngine)
  const texts = (style) => blocks.filter((block) => block.type === 'text' && (!style || block.style === style))
  const tableBlock = (tableId) => blocks.find((block) => block.type === 'table' && block.id === tableId)
  const figures = blocks.flatMap((block) => block.figures ?? [])
  return {
    blocks,
    figures,
    tableBlock,
    text: (style?) =>
      texts(style)
        .map(({ text }) => text.replaceAll('\u00a0', ' '))
        .join(' '),
    rows(tableId = id) {
      const { columns } = tableBlock(tableId)
      return Array.from(columns[0].values, (_, row) =>
        Object.fromEntries(columns.map(({ label, values }) => [label, values[row]])),
      )
    },
    /** The layer with this label, or else the first with this mark. */
    layer: (figureId, name) => {
      const { layers } = figures.find((figure) => figure.id === figureId)
      return layers.find(({ label }) => label === name) ?? layers.find(({ mark }) => mark === name)
    },
  }
}

/** By the trapezoid rule. */
export const integral = (x, y) => sum(x.slice(1).map((to, i) => ((to - x[i]) * (y[i] + y[i + 1])) / 2))

/** The given rows of arrays by name. */
export const keepRows = (data, keep) =>
  Object.fromEntries(Object.entries(data).map(([name, cells]) => [name, cells.filter((_, i) => keep(i))]))

import { Chart } from 'chart.js'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { chartConfig } from '../../../core/report/chart/config'
import { lightTheme } from '../../../core/report/chart/theme'
import { dateTicks, linearTicks, logTicks } from '../../../core/report/chart/ticks'
import { createTypesetter } from '../../../core/report/document/typesetter'
import { drawFigure, printSurface } from '../../../core/report/drawing/draw-figure'
import { Recorder } from '../../../core/report/drawing/recorder'
import { toSvg } from '../../../core/report/drawing/svg'
import { awkwardNames, densityFigure, sampleFigures, range } from './sample-report'

const { widthOf } = createTypesetter('', () => [])
const draw = (figure, width = 640) => drawFigure(figure, printSurface(figure, width, true, widthOf), widthOf)
const flat = (shapes) => shapes.flatMap((shape) => (shape.kind === 'group' ? flat(shape.shapes) : shape))
const texts = (drawing) => flat(drawing.shapes).filter((shape) => shape.kind === 'text')
const circles = (drawing) =>
  flat(drawing.shapes).flatMap((shape) => shape.steps?.filter(([kind]) => kind === 'circle') ?? [])
const figureOf = (layers, x = {}, y = {}) => ({ id: 'f', title: 'Title', x, y, layers })

const names = awkwardNames.filter((name) => !/[^ -\u05ff]/u.test(name))
const figures = [...Object.values(sampleFigures(names)), densityFigure(names.at(-1), 3)]

describe.each(figures)('$id', (figure) => {
  test.each([640, 312])('has no clipped or overlapping label at a width of %i', (width) => {
    const drawing = draw(figure, width)
    const boxes = texts(drawing)
      .filter(({ degrees }) => degrees === 0)
      .map(({ text, x, y, size, bold, anchor }) => {
        const extent = widthOf(text, size, bold)
        const left = x - extent * { start: 0, middle: 0.5, end: 1 }[anchor]
        return { text, left, right: left + extent, top: y - 0.72 * size, bottom: y + 0.2 * size }
      })
    expect(boxes.length).toBeGreaterThan(2)
    expect(
      boxes.filter((b) => b.left < -0.5 || b.right > width + 0.5 || b.top < 0 || b.bottom > drawing.height),
    ).toEqual([])
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    expect(boxes.filter((a) => boxes.some((b) => meet(a, b)))).toEqual([])
  })
})

test('points lie where the labels of the axes say', () => {
  const drawing = draw(figureOf([{ mark: 'points', x: [100, 1, 1e4], y: [0, -4, 4] }], { log: true }))
  const label = (text, anchor) => texts(drawing).find((shape) => shape.text === text && shape.anchor === anchor)
  const [[, x, y], low] = circles(drawing)
  expect(x).toBeCloseTo(label('100', 'middle').x, 0)
  expect(y).toBeCloseTo(label('0', 'end').y - 3.6, 0)
  expect(low[1]).toBeCloseTo(label('1', 'middle').x, 0)
  expect(low[2]).toBeCloseTo(label('−4', 'end').y - 3.6, 0)
})

test('every one of 40 categories is named, the first at the top', () => {
  const categories = range(40).map((k) => `x${k}`)
  const drawing = draw(figureOf([{ mark: 'bars', values: range(40) }], {}, { categories }))
  const labels = texts(drawing).filter(({ text }) => text.startsWith('x'))
  expect(labels.toSorted((a, b) => a.y - b.y).map(({ text }) => text)).toEqual(categories)
})

test.each([
  ['no layers', figureOf([])],
  ['no categories', figureOf([{ mark: 'bars', values: [] }], {}, { categories: [] })],
  ['one point', figureOf([{ mark: 'points', x: [5], y: [0] }])],
  ['gaps and infinities', figureOf([{ mark: 'line', x: [1, 2, 3, 4], y: [1, NaN, Infinity, 2] }])],
  [
    'zero on a log axis',
    figureOf([{ mark: 'line', x: [0, 1, 10], y: [0, 1e-300, 1e308] }], { log: true }, { log: true }),
  ],
  ['wild units', figureOf([{ mark: 'points', x: [1e-30, 3e-30], y: [1e15, 1e15 + 2] }])],
  ['an empty map', figureOf([{ mark: 'heatmap', values: [[null]], scale: 'sequential', valueLabel: 'v' }])],
])('a figure with %s is drawn', (_, figure) => {
  const svg = toSvg(draw(figure))
  expect(svg).toContain('>Title</text>')
  expect(svg).not.toMatch(/NaN|Infinity|undefined|∞/)
})

test('ticks are distinct and in range, in any units', () => {
  const check = (centre, spread, power, intervals) => {
    const [min, max] = [centre - spread, centre + spread].map((value) => value * 10 ** power)
    for (const ticks of [linearTicks(min, max, intervals), ...(min > 0 ? [logTicks(min, max, intervals)] : [])]) {
      expect(ticks.length).toBeGreaterThan(1)
      expect(new Set(ticks.map(({ label }) => label)).size).toBe(ticks.length)
      expect(
        ticks.every(({ value }) => value >= min - Math.abs(min) * 1e-8 && value <= max + Math.abs(max) * 1e-8),
      ).toBe(true)
    }
  }
  const whole = (min, max) => fc.integer({ min, max })
  fc.assert(fc.property(whole(-1e4, 1e4), whole(1, 1e4), whole(-30, 30), whole(5, 10), check), {
    seed: 1,
    numRuns: 300,
  })
})

test('a tooltip names the category and gives its interval', () => {
  const figure = figureOf(
    [{ mark: 'intervals', values: [1, -2], lower: [0, -3], upper: [2, -1.5] }],
    { label: 'Mean' },
    { categories: ['a', '<b>'] },
  )
  const surface = printSurface(figure, 400, false, widthOf)
  const chart = new Chart(new Recorder(400, surface.height, widthOf).canvas, chartConfig(figure, surface))
  chart.tooltip.setActiveElements([{ datasetIndex: 0, index: 1 }], { x: 0, y: 0 })
  expect([chart.tooltip.title, chart.tooltip.body[0].lines]).toEqual([['<b>'], ['Mean: −2 (−3 to −1.50)']])
  chart.destroy()
})

test.each([
  ['1958-03-01', '2001-12-01', ['1960', '1970', '1980', '1990', '2000']],
  ['2023-11-20', '2024-10-02', ['2024-01', '2024-03', '2024-05', '2024-07', '2024-09']],
  ['2024-02-27', '2024-03-02', ['2024-02-27', '2024-02-28', '2024-02-29', '2024-03-01', '2024-03-02']],
])('dates from %s to %s are ticked on the calendar', (from, to, labels) => {
  const days = (text) => Date.parse(text) / 86_400_000
  expect(dateTicks(days(from), days(to), 5)).toEqual(labels.map((label) => ({ label, value: days(label) })))
})

test('bars that share a category stand in the order of the legend', () => {
  const layers = (['accent', 'muted'] as const).map((tone) => ({ mark: 'bars', values: [1], tone }))
  const shapes = flat(draw(figureOf(layers, { categories: ['a'] })).shapes)
  const left = (colour) => shapes.find((shape) => shape.colour === colour && !shape.stroke).steps[0][1]
  expect(left(lightTheme.tones.accent)).toBeLessThan(left(lightTheme.tones.muted))
})

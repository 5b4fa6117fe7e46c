import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { simulate } from '../core/linear/support'
import growthInclusion from '../fixtures/growth-inclusion.json'
import { examplePath, scratchFolder } from '../support/folders'
import { openHost } from '../support/host'
import { measureRun, median, peer, record, secondsOf, writeProblem } from './support'

const BMS = join(import.meta.dirname, 'peers/bms.R')
const bms = peer('r', 'BMS')
/** BAS's fastest enumeration ran at this many times BMS's speed on one machine. */
const BAS_OVER_BMS = 300_000 / 35_000

function writeStudy(p: number, effect: number) {
  const effects = Array.from({ length: p }, (_, j) => (j % 3 === 0 ? effect : 0))
  const columns = simulate({ n: 500, p, effects, seed: p })
  const rows = columns.y.map((_, i) => Object.values(columns).map((values) => values[i]))
  const path = join(scratchFolder(), 'study.csv')
  writeFileSync(path, [Object.keys(columns), ...rows].join('\n'))
  return path
}

test('exact enumeration', () => {
  const peerSpeed = bms && 2 ** 16 / bms(BMS, writeStudy(16, 0.1), 'enumerate').seconds
  if (peerSpeed) record('BMS, 2^16 models', peerSpeed, 'models/s')
  for (const [posterior, effect] of Object.entries({ diffuse: 0.08, sharp: 0.5 })) {
    const name = `2^30 models, n = 500, ${posterior} posterior`
    const data = writeStudy(30, effect)
    const { result, seconds, peakMB } = measureRun({ data, analysis: 'linear', response: 'y', search: 'exact' })
    expect(result.search.models).toBe(2 ** 30)
    record(name, seconds, 's', { atMost: 20 })
    record(`${name}: memory`, peakMB, 'MB', { atMost: 400 })
    if (!peerSpeed) continue
    record(`${name}: against BMS`, 2 ** 30 / seconds / peerSpeed, 'times', { atLeast: 1300 })
    record(`${name}: against BAS, inferred`, 2 ** 30 / seconds / peerSpeed / BAS_OVER_BMS, 'times', { atLeast: 500 })
  }
})

test('the growth data', () => {
  const expected = Object.values(growthInclusion)
  const largestError = (found: number[]) => Math.max(...found.map((value, j) => Math.abs(value - expected[j])))
  const [data, g] = [examplePath('growth.csv'), 1681]
  const analysis = {
    data,
    analysis: 'linear',
    response: 'y',
    prior: { kind: 'fixed', g },
    modelPrior: { kind: 'uniform' },
  }
  const runs = [1, 2, 3, 4, 5].map((seed) => measureRun({ ...analysis, seed }))
  const errors = runs.map(({ result }) => largestError(result.terms.map((term) => term.inclusion)))
  const seconds = median(runs.map((run) => run.seconds))
  record('Growth data, sampled', seconds, 's', { atMost: 2 })
  record('Growth data: largest error in inclusion, over 5 seeds', Math.max(...errors), '', { atMost: 0.005 })
  if (!bms) return
  const theirs = bms(BMS, data, 1e6, g)
  record('Growth data, BMS with a million draws', theirs.seconds, 's')
  record('Growth data, BMS: largest error in inclusion', largestError(theirs.inclusion), '')
  record('Growth data: speed against BMS', theirs.seconds / seconds, 'times')
})

test('thousands of predictors', () => {
  for (const [p, target] of [
    [5000, { atMost: 10 }],
    [20_000, {}],
  ] as const) {
    const { data, active } = writeProblem('sparse-linear', { n: 500, p, seed: 7 })
    const { result, seconds, peakMB } = measureRun({ data, analysis: 'linear', response: 'y' })
    const found = result.terms.filter(({ inclusion }) => inclusion > 0.5).map(({ name }) => name)
    expect(found).toEqual(expect.arrayContaining(active))
    record(`n = 500, p = ${p}, from the CSV file`, seconds, 's', target)
    record(`n = 500, p = ${p}: memory`, peakMB, 'MB')
  }
})

test('a million rows', async () => {
  const { load, run } = openHost()
  const data = await load(writeProblem('sparse-linear', { n: 1_000_000, p: 20 }).data)
  let sections
  const seconds = await secondsOf(async () => (sections = await run(data, { analysis: 'linear', response: 'y' })))
  const figures = sections.flatMap(({ blocks }) => blocks.filter(({ type }) => type === 'figures'))
  record('1,000,000 × 20, once loaded, to all default sections', seconds, 's', { atMost: 2 })
  record('1,000,000 × 20: size of all figures', JSON.stringify(figures).length / 1000, 'kB')
})

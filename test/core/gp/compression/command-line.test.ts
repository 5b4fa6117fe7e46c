import { expect, test } from 'vitest'
import { analysisFile, marginalia } from '../../../support/command-line'
import { writeProblem } from '../../../support/simulate'

const run = (analysis, ...flags) =>
  marginalia(['run', analysisFile({ analysis: 'gp', response: 'y', ...analysis }), ...flags])

// Large enough that each pass over the table is split.
const { data, predict } = writeProblem('swiss-roll', { n: 260, p: 8000, test: 5 })

test.each(['principal-components', 'random'])('%s gives the same digits on any number of threads', (kind) => {
  const [one, three] = ['1', '3'].map((threads) =>
    run({ data, predict, compression: { kind, scaling: 'original' } }, '--threads', threads),
  )
  expect(JSON.parse(one.stdout).predictions).toHaveLength(5)
  expect(three.stdout).toBe(one.stdout)
})

test('an option of another kind of compression is refused by name', () => {
  const { status, stderr } = run({ data, compression: { kind: 'random', components: 3 } })
  expect([status, stderr]).toEqual([2, expect.stringContaining('components')])
})

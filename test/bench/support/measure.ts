import { spawnSync } from 'node:child_process'
import { analysisFile, CLI } from '../../support/command-line'

const USAGE = new URL('usage.js', import.meta.url).href

/** Runs `marginalia run` on an analysis or a file, and gives its result with the time and peak memory that it took. */
export function measureRun(analysis: object | string, ...flags: string[]) {
  const file = typeof analysis === 'string' ? analysis : analysisFile(analysis)
  const start = performance.now()
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--import', USAGE, CLI, 'run', file, ...flags],
    { encoding: 'utf8', maxBuffer: 2 ** 29, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] },
  )
  const seconds = (performance.now() - start) / 1000
  if (status !== 0) throw new Error(`marginalia ended with status ${status}: ${stderr}`)
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]!)
  return { result: JSON.parse(stdout), seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMB: maxRSS / 1024 }
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The median of the seconds that `work` takes. It is given the round's number, with which to defeat caches. */
export async function secondsOf(work: (round: number) => unknown, rounds = 1) {
  const times: number[] = []
  for (let round = 0; round < rounds; round++) {
    const start = performance.now()
    await work(round)
    times.push((performance.now() - start) / 1000)
  }
  return median(times)
}

/** Prints one figure beside its target. A missed target is shown and fails nothing, as machines differ. */
export function record(name: string, value: number, unit: string, target: { atMost?: number; atLeast?: number } = {}) {
  const { atMost = Infinity, atLeast = -Infinity } = target
  const shown = (number: number) => number.toLocaleString('en-GB', { maximumSignificantDigits: 3 })
  const goal = target.atMost === undefined ? `at least ${shown(atLeast)}` : `at most ${shown(atMost)}`
  const verdict = Object.keys(target).length ? `${value >= atLeast && value <= atMost ? 'met' : 'MISSED'}: ${goal}` : ''
  console.log(`${name.padEnd(72)} ${shown(value).padStart(12)} ${unit.padEnd(9)} ${verdict}`.trimEnd())
}

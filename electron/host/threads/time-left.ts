import type { Progress } from '../../api'

/** Before this, the rate says more about warming up than about the work. */
const SETTLING_MS = 500

/** Returns a function that adds to each report of progress the time that its stage has left, at the rate so far. */
export function timeLeft(now = (): number => performance.now()): (stage: string, fraction?: number) => Progress {
  let start: { stage: string; fraction: number; time: number } | undefined
  let previous = 0
  return (stage, fraction) => {
    if (fraction === undefined || !Number.isFinite(fraction)) return { stage }
    if (start?.stage !== stage || fraction < previous) start = { stage, fraction, time: now() }
    previous = fraction
    const [elapsed, advance] = [now() - start.time, fraction - start.fraction]
    if (elapsed < SETTLING_MS || advance <= 0) return { stage, fraction }
    return { stage, fraction, secondsLeft: (elapsed / 1000) * (Math.max(1 - fraction, 0) / advance) }
  }
}

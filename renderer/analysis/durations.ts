import { formatCount } from '../../core/report/format'
import type { Progress } from '../../electron/api'

/** No finer than an estimate deserves: “25 seconds”, “3 minutes”. */
export function roughDuration(seconds: number): string {
  if (seconds < 10) return formatCount(Math.max(1, Math.round(seconds)), 'second')
  if (seconds < 55) return formatCount(5 * Math.round(seconds / 5), 'second')
  if (seconds < 90 * 60) return formatCount(Math.round(seconds / 60), 'minute')
  if (seconds < 48 * 3600) return formatCount(Math.round(seconds / 3600), 'hour')
  return formatCount(Math.round(seconds / 86_400), 'day')
}

export function describeProgress({ stage, fraction, secondsLeft }: Progress = { stage: 'Working…' }): string {
  const done = fraction !== undefined && `${Math.floor(100 * fraction)}%`
  const left = secondsLeft !== undefined && `about ${roughDuration(secondsLeft)} left`
  return [stage, done, left].filter(Boolean).join(' · ')
}

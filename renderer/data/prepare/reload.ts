import { formatCount, listNames } from '../../../core/report/format'
import type { DataRef } from '../../../electron/api'
import { host } from '../../host'

const STEPS_NAMED = 3

/** What no longer fits among the steps, once they are applied to a file that has changed. */
export async function stepsThatMisfit(data: DataRef): Promise<string[]> {
  const { outcomes } = await host.outline({ data })
  const skipped = outcomes.flatMap(({ problem }, k) => (problem ? `Step ${k + 1} is not applied. ${problem}` : []))
  const remarks = skipped.slice(0, STEPS_NAMED)
  const others = skipped.length - remarks.length
  if (others) remarks.push(`${formatCount(others, 'more step is', 'more steps are')} not applied: see Data.`)
  const byHand = data.steps.flatMap((step) => (step.step === 'exclude' ? step.rows.map(String) : []))
  if (byHand.length)
    remarks.push(`Rows are still left out by their numbers, which may have moved: ${listNames(byHand)}.`)
  return remarks
}

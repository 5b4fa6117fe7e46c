import { computed, type ComputedRef } from 'vue'
import type { Step, StepOutcome } from '../../../core/data/prepare/steps'
import type { DataRef } from '../../../electron/api'
import { host } from '../../host'
import { useAnalyses } from '../../state/analyses'
import { useProject } from '../../state/project'
import { useTable } from '../../state/table'
import { useRequest, type Requested } from '../request'

const TYPING_MS = 200
const TRIAL_ROWS = 8

export interface Steps {
  /** The project's data, which may be a step ahead of the grid. */
  data: ComputedRef<DataRef>
  /** Adds a step, or puts it in place of the one at `index`. */
  put(step: Step, index?: number): void
  /** Adds several that undo takes back together. */
  add(steps: Step[]): void
  remove(index: number): void
}

const withStep = (steps: Step[], step: Step, index?: number): Step[] =>
  index === undefined ? [...steps, step] : steps.with(index, step)

/** Each change is one entry in the window's history, and the analyses follow a column's name. */
export function useSteps(): Steps {
  const [project, table, analyses] = [useProject(), useTable(), useAnalyses()]
  const data = computed(() => project.document!.data)
  return {
    data,
    put(step, index) {
      table.setSteps(withStep(data.value.steps, step, index))
      if (step.step === 'rename') analyses.renameColumn(step.column, step.name)
    },
    add(steps) {
      if (steps.length) table.setSteps([...data.value.steps, ...steps])
    },
    remove(index) {
      const step = data.value.steps[index]
      table.setSteps(data.value.steps.toSpliced(index, 1))
      if (step.step === 'rename') analyses.renameColumn(step.name, step.column)
    },
  }
}

export interface Trial extends StepOutcome {
  /** Of the column that the step makes: its first numbers, or its first levels with their counts. */
  values?: number[]
  levels?: [level: string, count: number][]
}

/** What would come of a step that the user is still writing. */
export function useTrial(step: () => Step | undefined, index?: number): Requested<Trial> {
  const { data: current } = useSteps()
  return useRequest(
    step,
    async (tried, options): Promise<Trial> => {
      const steps = withStep(current.value.steps.slice(0, index), tried)
      const data = { ...current.value, steps }
      const { outline, outcomes } = await host.outline({ data }, options)
      const outcome = outcomes.at(-1)!
      if (outcome.problem || (tried.step !== 'compute' && tried.step !== 'bins')) return outcome
      const made = { column: outline.columns.length - 1, columns: 1 }
      if (outline.columns[made.column].kind === 'categorical') {
        const [{ levels = [], counts = [] }] = await host.summariseColumns({ data, range: made }, options)
        return { ...outcome, levels: levels.slice(0, TRIAL_ROWS).map((level, code) => [level, counts[code]]) }
      }
      const rows = await host.gridRows({ data, range: { ...made, row: 0, rows: TRIAL_ROWS } }, options)
      return { ...outcome, values: rows.map(({ cells }) => Number.parseFloat(cells[0])) }
    },
    TYPING_MS,
  )
}

/** `wanted`, numbered if a column already has that name. */
export function freeName(wanted: string): string {
  const taken = new Set(useTable().columns.map((column) => column.name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`
  return name
}

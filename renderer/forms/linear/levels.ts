import { computedAsync } from '@vueuse/core'
import { computed } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import { host } from '../../host'
import { useTable } from '../../state/table'
import { notifyFailure } from '../../ui'

/** A factor's levels, or undefined for a predictor that is a number. */
export type LevelsOf = (name: string) => string[] | undefined

/** The levels of text columns are at hand. Those of numbers treated as `factors` come from the host. */
export function useLevels(columns: () => ColumnOutline[], factors: () => string[]): (factors: string[]) => LevelsOf {
  const table = useTable()
  const ofText = computed(() => new Map(columns().map(({ name, levels }) => [name, levels])))
  const numeric = computed(factors)

  async function distinctValues(name: string): Promise<[string, string[]]> {
    const { data, outline } = table.prepared!
    const column = outline.columns.findIndex((other) => other.name === name)
    const [summary] = column < 0 ? [] : await host.summariseColumns({ data, range: { column, columns: 1 } })
    return [name, summary?.distinct?.map(String) ?? []]
  }
  const ofNumbers = computedAsync(
    async () => new Map(await Promise.all(numeric.value.map(distinctValues))),
    new Map<string, string[]>(),
    { onError: notifyFailure },
  )

  return (chosen) => (name) =>
    ofText.value.get(name) ?? (chosen.includes(name) ? (ofNumbers.value.get(name) ?? []) : undefined)
}

import { computed, ref, watchEffect, type ComputedRef } from 'vue'

const AT_A_TIME = 2

/** Gives a list that has just appeared a few items at a time, so that setting out a long one never blocks the window. */
export function useGradual<Item>(items: () => Item[]): { some: ComputedRef<Item[]>; complete: ComputedRef<boolean> } {
  const limit = ref(AT_A_TIME)
  const complete = computed(() => limit.value >= items().length)

  watchEffect((onCleanup) => {
    if (items().length === 0) limit.value = AT_A_TIME
    else if (limit.value >= items().length) limit.value = Infinity
    else {
      const timer = setTimeout(() => (limit.value += AT_A_TIME))
      onCleanup(() => clearTimeout(timer))
    }
  })

  return { some: computed(() => items().slice(0, limit.value)), complete }
}

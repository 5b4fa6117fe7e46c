import { computed, ref, watchEffect, type ComputedRef } from 'vue'

/** Gives a list that has just appeared one item at a time, so that setting out a long one never blocks the window. */
export function useGradual<Item>(items: () => Item[]): { some: ComputedRef<Item[]>; complete: ComputedRef<boolean> } {
  const limit = ref(1)
  const complete = computed(() => limit.value >= items().length)

  watchEffect((onCleanup) => {
    if (items().length === 0) limit.value = 1
    else if (limit.value >= items().length) limit.value = Infinity
    else {
      const timer = setTimeout(() => limit.value++)
      onCleanup(() => clearTimeout(timer))
    }
  })

  return { some: computed(() => items().slice(0, limit.value)), complete }
}

import { computed, shallowRef, type ComputedRef } from 'vue'

const DEPTH = 500

interface Step<Value, Place> {
  value: Value
  /** Where the user was when making the change. */
  place: Place
}

export interface History<Value, Place> {
  value: ComputedRef<Value | undefined>
  canUndo: ComputedRef<boolean>
  canRedo: ComputedRef<boolean>
  reset(value?: Value): void
  /** Changes in one tick make one step, and so does a run of changes with the same `typing` key. */
  change(value: Value, place: Place, typing?: string): void
  /** These give the place of the change that they undid or redid. */
  undo(): Place | undefined
  redo(): Place | undefined
}

/** Undo and redo over immutable values. */
export function createHistory<Value, Place>(): History<Value, Place> {
  const present = shallowRef<Value>()
  const past = shallowRef<Step<Value, Place>[]>([])
  const future = shallowRef<Step<Value, Place>[]>([])
  let lastTyping: string | undefined
  let changedThisTick = false

  function travel(from: typeof past, to: typeof past): Place | undefined {
    const step = from.value.at(-1)
    if (!step) return undefined
    to.value = [...to.value, { value: present.value!, place: step.place }]
    from.value = from.value.slice(0, -1)
    present.value = step.value
    lastTyping = undefined
    return step.place
  }

  return {
    value: computed(() => present.value),
    canUndo: computed(() => past.value.length > 0),
    canRedo: computed(() => future.value.length > 0),
    reset(value) {
      present.value = value
      past.value = []
      future.value = []
      lastTyping = undefined
    },
    change(value, place, typing) {
      const continues = changedThisTick || (typing !== undefined && typing === lastTyping)
      if (!continues) past.value = [...past.value.slice(1 - DEPTH), { value: present.value!, place }]
      present.value = value
      future.value = []
      lastTyping = typing
      changedThisTick = true
      queueMicrotask(() => (changedThisTick = false))
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  }
}

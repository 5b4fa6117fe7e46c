import type { Ref } from 'vue'

/**
 * The fields of an immutable value, for `v-model`. Writing one replaces the whole value, which makes one step of the
 * undo history; to change several at once, replace the value yourself.
 */
export function useFields<Value extends object>(source: Ref<Value>): Value {
  return new Proxy({} as Value, {
    get: (_, key) => source.value[key as keyof Value],
    set(_, key, value) {
      if (value !== source.value[key as keyof Value]) source.value = { ...source.value, [key]: value }
      return true
    },
  })
}

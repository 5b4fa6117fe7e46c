import { computed, ref, type Ref } from 'vue'

const PAGE = 8

interface ListSelection {
  /** The row that the keyboard is on. */
  active: Ref<number>
  pick(index: number, event: MouseEvent | KeyboardEvent): void
  /** True if the key was one that moves or selects. */
  onKey(event: KeyboardEvent): boolean
}

/** Selection as in a file manager: Shift extends it, and Ctrl or ⌘ adds to it. */
export function useListSelection(names: () => string[], selected: Ref<ReadonlySet<string>>): ListSelection {
  const position = ref(0)
  const within = (index: number): number => Math.max(0, Math.min(index, names().length - 1))
  const active = computed({ get: () => within(position.value), set: (index) => (position.value = within(index)) })
  let anchor: string | undefined

  function toggle(name: string): void {
    const next = new Set(selected.value)
    if (!next.delete(name)) next.add(name)
    selected.value = next
  }

  function pick(index: number, event: MouseEvent | KeyboardEvent): void {
    const start = anchor === undefined ? -1 : names().indexOf(anchor)
    const from = start < 0 ? active.value : start
    active.value = index
    const to = active.value
    anchor = names()[event.shiftKey ? from : to]
    if (event.shiftKey) selected.value = new Set(names().slice(Math.min(from, to), Math.max(from, to) + 1))
    else if (event.ctrlKey || event.metaKey) toggle(anchor)
    else selected.value = new Set([anchor])
  }

  function onKey(event: KeyboardEvent): boolean {
    if (!names().length) return false
    const adding = event.ctrlKey || event.metaKey
    // The first arrow selects the row that already shows the focus.
    const stride = selected.value.size || adding ? 1 : 0
    const steps: Record<string, number> = { ArrowDown: stride, ArrowUp: -stride, PageDown: PAGE, PageUp: -PAGE }
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key]
    if (step !== undefined && adding && !event.shiftKey) active.value += step
    else if (step !== undefined) pick(active.value + step, event)
    else if (event.key === ' ') toggle((anchor = names()[active.value]))
    else if (event.key === 'a' && adding) selected.value = new Set(names())
    else return false
    return true
  }

  return { active, pick, onKey }
}

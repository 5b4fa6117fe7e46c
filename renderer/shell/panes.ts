import { isDialogOpen } from '../state/commands'

/** F6 and Shift+F6 move the focus between the window's panes, as in other desktop apps. */
export function cyclePanes(event: KeyboardEvent): void {
  if (event.key !== 'F6' || isDialogOpen()) return
  event.preventDefault()
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]')].filter((pane) => pane.checkVisibility())
  const current = panes.findIndex((pane) => pane.contains(document.activeElement))
  const next = panes.at((event.shiftKey ? Math.max(current, 0) - 1 : current + 1) % panes.length)!
  const target =
    next.querySelector<HTMLElement>('[aria-current], [tabindex="0"]') ?? next.querySelector('select, button')
  target?.focus()
}

import type { TableBlock } from '../../core/report/report'
import { tableText } from '../../core/report/table-text'
import type { TableRequest } from '../../electron/api'
import { host } from '../host'
import { type MenuItem, messageOf, notify } from '../ui'

interface TableOnScreen {
  table: TableBlock
  /** The rows of the page in view, and of all pages, as sorted and searched. */
  shown(): number[]
  all(): number[]
  request?: TableRequest
  /** Whether only the host has all the rows. */
  clipped: boolean
}

/** Through the copy event, which unlike `navigator.clipboard` needs no permission. */
function copy(text: string, done: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  window.addEventListener('copy', fill, { capture: true })
  const copied = document.execCommand('copy')
  window.removeEventListener('copy', fill, { capture: true })
  if (copied) notify(done)
  else notify('The table was not copied. Try again, or save it as CSV.', 'error')
}

function action(label: string, help: string, run: () => unknown): MenuItem {
  const attempt = async (): Promise<unknown> => run()
  return { label, help, run: () => attempt().catch((error) => notify(messageOf(error), 'error')) }
}

export function tableMenu({ table, shown, all, request, clipped }: TableOnScreen): MenuItem[] {
  const copyCells = async (): Promise<void> => {
    const text =
      clipped && request ? await host.tableText({ ...request, format: 'cells' }) : tableText(table, 'cells', all())
    copy(text, 'Copied the table.')
  }
  const save = async (request: TableRequest): Promise<void> => {
    const saved = await host.saveTable(request)
    if (saved) notify(`Saved ${saved.name}.`)
  }
  return [
    action('Copy as spreadsheet cells', 'All pages, at full precision', copyCells),
    action('Copy as LaTeX', 'The rows and digits shown', () =>
      copy(tableText(table, 'latex', shown()), 'Copied the table as LaTeX.'),
    ),
    ...(request ? [action('Save as CSV…', 'Every row, at full precision', () => save(request))] : []),
  ]
}

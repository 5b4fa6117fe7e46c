import { defineStore } from 'pinia'
import { computed } from 'vue'
import type { Command } from '../../electron/api'
import type { MenuAction } from '../ui/menu'
import { useAnalyses } from './analyses'
import { useComparison } from './comparison'
import { useDialogs } from './dialogs'
import { useFiles } from './files'
import { useProject } from './project'
import { useResults } from './results'

interface Definition {
  label: string
  /** With Ctrl, or ⌘ on a Mac. */
  keys?: string
  enabled?(): boolean
  run(): unknown
}

const isTyping = (): boolean =>
  document.activeElement?.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])') ?? false

export const isDialogOpen = (): boolean => document.querySelector('.ui-dialog') !== null

/** Makes a half-typed field count, as leaving it would. */
function commitTyping(): void {
  const field = document.activeElement as HTMLElement
  field.blur()
  field.focus()
}

/** Everything that a menu, a button or a shortcut can do. */
export const useCommands = defineStore('commands', () => {
  const project = useProject()
  const analyses = useAnalyses()
  const files = useFiles()
  const dialogs = useDialogs()
  const results = useResults()
  const comparison = useComparison()

  const inProject = (): boolean => !!project.document && !files.importing
  const runInView = computed(() => (project.place.screen === 'compare' ? comparison.run : results.current))
  const isMac = computed(() => files.startup?.platform === 'darwin')

  const definitions: Record<Command, Definition> = {
    open: { label: 'Open…', keys: 'O', enabled: () => true, run: files.openChosen },
    close: { label: 'Close project', run: files.close },
    save: { label: 'Save', keys: 'S', run: () => files.save() },
    'save-as': { label: 'Save as…', keys: 'Shift+S', run: () => files.save(true) },
    'reload-source': {
      label: 'Reload file',
      enabled: () => inProject() && project.document!.data.table.reloadable,
      run: files.reloadSource,
    },
    export: { label: 'Export report…', keys: 'E', run: () => (dialogs.exporting = true) },
    undo: { label: 'Undo', keys: 'Z', enabled: () => inProject() && project.canUndo, run: project.undo },
    redo: { label: 'Redo', keys: 'Shift+Z', enabled: () => inProject() && project.canRedo, run: project.redo },
    'show-data': { label: 'Data', keys: '1', run: () => project.goTo({ screen: 'data' }) },
    'show-analyses': { label: 'Analyses', keys: '2', run: () => project.goTo({ screen: 'analyses' }) },
    'show-compare': { label: 'Compare', keys: '3', run: () => project.goTo({ screen: 'compare' }) },
    'new-linear': { label: 'New linear regression', run: () => analyses.add('linear') },
    'new-gp': { label: 'New Gaussian process', run: () => analyses.add('gp') },
    'new-james-stein': { label: 'New James-Stein shrinkage', run: () => analyses.add('james-stein') },
    run: { label: 'Run', keys: 'Enter', run: () => runInView.value?.start() },
    stop: { label: 'Stop', keys: '.', run: () => runInView.value?.stop() },
    help: { label: 'Help', enabled: () => true, run: () => (dialogs.helpPage = 'first-analysis') },
  }

  const isEnabled = (command: Command): boolean => (definitions[command].enabled ?? inProject)()

  /** A command for a button or a menu in the window. */
  function action(command: Command): MenuAction {
    const { label, keys, run } = definitions[command]
    const shortcut = keys && (isMac.value ? `⌘${keys.replace('Shift+', '⇧')}` : `Ctrl+${keys}`)
    return { label, shortcut, disabled: !isEnabled(command), run: () => run() }
  }

  /** Carries out a command from the native menu or a shortcut, which may come at any moment. */
  function perform(command: Command): void {
    if (isTyping()) {
      const undoesText = command === 'undo' || command === 'redo'
      if (undoesText && document.queryCommandEnabled(command)) return void document.execCommand(command)
      commitTyping()
    }
    if (!isDialogOpen() && isEnabled(command)) definitions[command].run()
  }

  /** The shortcuts, for a browser: on the desktop the native menu has them. */
  function onKeydown(event: KeyboardEvent): void {
    const modified = (isMac.value ? event.metaKey : event.ctrlKey) && !event.altKey
    const pressed = `${event.shiftKey ? 'shift+' : ''}${event.key}`.toLowerCase()
    const [bound] = Object.entries(definitions).find(([, { keys }]) => keys?.toLowerCase() === pressed) ?? []
    const command = event.key === 'F1' ? 'help' : modified && (pressed === 'y' ? 'redo' : bound)
    if (!command) return
    event.preventDefault()
    perform(command as Command)
  }

  return { action, perform, onKeydown }
})

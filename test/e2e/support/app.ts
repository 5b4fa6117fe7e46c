import type { ElectronApplication, Page } from 'playwright-core'
import type { Command } from '../../../electron/api'

export interface LaunchOptions {
  /** Named on the command line. */
  file?: string
  /** The settings folder of an earlier launch, to start again as the same user. */
  home?: string
  /** A packaged app to run in place of the built one. */
  executable?: string
}

/** What differs between the desktop app and the browser. */
export interface Driver {
  page: Page
  /** Of the process that holds the data. */
  pid: number
  electron?: ElectronApplication
  /** Answers the file dialog that `trigger` opens. */
  chooseFile(path: string, trigger: () => Promise<unknown>): Promise<void>
  /** The path of the file that `trigger` saves or downloads. For CSV on the desktop it is a folder. */
  catchSave(trigger: () => Promise<unknown>): Promise<string>
  /** Picks an item of the native menu. Desktop only. */
  menu?(command: Command): Promise<void>
  /** As in a crash. */
  kill(): Promise<void>
  /** Without a question about unsaved work. */
  close(): Promise<void>
}

export interface App extends Driver {
  kind: 'Chromium' | 'Electron'
  home: string
  /** The page's uncaught errors and console errors. */
  errors: string[]
  /** Writes test-results/NAME-KIND.png. */
  screenshot(name: string): Promise<void>
}

export const VIEWPORT = { width: 1280, height: 720 }

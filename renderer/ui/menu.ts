import type { Component } from 'vue'

export interface MenuAction {
  label: string
  run(): unknown
  icon?: Component
  /** A second line. */
  help?: string
  shortcut?: string
  /** Makes it one of a set of choices. */
  checked?: boolean
  disabled?: boolean
}

export type MenuItem = MenuAction | 'separator'

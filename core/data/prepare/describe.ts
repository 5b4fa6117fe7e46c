import { listNames } from '../../report/format'
import { quoted } from '../import/cells'
import { TYPE_NAMES } from '../import/options'
import type { Step, StepOf } from './steps'

function readingOf({ decimal, dateOrder }: StepOf<'type'>): string {
  if (decimal) return ` with a decimal ${decimal === '.' ? 'point' : 'comma'}`
  return dateOrder ? ` with the ${dateOrder.replace('-', ' ')}` : ''
}

function binsOf({ bins }: StepOf<'bins'>): string {
  if (bins.by === 'cuts') return `at ${listNames(bins.cuts.map(String))}`
  return `into ${bins.count} bins of equal ${bins.by}`
}

/** The step in a sentence, for the list of steps and the report. */
export function describeStep(step: Step): string {
  switch (step.step) {
    case 'edit': {
      const change = step.value.trim() ? `to ${quoted(step.value)}` : 'to missing'
      return `Changed “${step.column}” in row ${step.row} ${step.was ? `from ${quoted(step.was)} ` : ''}${change}.`
    }
    case 'rename':
      return `Renamed “${step.column}” to “${step.name}”.`
    case 'type':
      return `Read “${step.column}” as ${TYPE_NAMES[step.type].toLowerCase()}${readingOf(step)}.`
    case 'missing':
      return `Treated ${listNames(step.codes.map(quoted))} as missing in ${step.column === undefined ? 'every column' : `“${step.column}”`}.`
    case 'strays-missing':
      return `Treated the stray text in “${step.column}” as missing.`
    case 'order':
      return `Ordered the levels of “${step.column}”: ${listNames(step.levels.map(quoted))}.`
    case 'merge':
      return step.levels.length === 1
        ? `Renamed the level ${quoted(step.levels[0])} of “${step.column}” to ${quoted(step.into)}.`
        : `Merged ${listNames(step.levels.map(quoted))} of “${step.column}” into ${quoted(step.into)}.`
    case 'merge-similar':
      return `Merged the levels of “${step.column}” that differ only by case or spacing.`
    case 'filter':
      return `Kept only the rows where ${step.formula.trim()}.`
    case 'exclude':
      return `Left out ${step.rows.length === 1 ? 'row' : 'rows'} ${listNames(step.rows.map(String), 20)}.`
    case 'compute':
      return `Computed “${step.name}”${step.name === step.formula.trim() ? '' : ` as ${step.formula.trim()}`}.`
    case 'bins':
      return `Made “${step.name}” by cutting “${step.column}” ${binsOf(step)}.`
  }
}

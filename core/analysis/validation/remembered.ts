import type { Table } from '../../data/table'
import type { Runtime } from '../../runtime'
import { fitSettings } from '../common'
import { holdOut, type HeldOut, type Learner, type Validation } from './held-out'

const KEPT = 8

const recent = new WeakMap<Table, { key: string; rows: Int32Array; heldOut: HeldOut }[]>()

const keyOf = ({ analysis, scheme }: Validation): string => JSON.stringify([fitSettings(analysis), scheme])

function recall(table: Table, validation: Validation): HeldOut | undefined {
  const [wanted, { rows }] = [keyOf(validation), validation.sample]
  const hasSameRows = (other: Int32Array): boolean =>
    other.length === rows.length && other.every((row, i) => row === rows[i])
  return recent.get(table)?.find((entry) => entry.key === wanted && hasSameRows(entry.rows))?.heldOut
}

/** As `holdOut`, but an analysis that joins a comparison does not make the others run their folds again. */
export function holdOutOnce(
  table: Table,
  learner: Learner,
  validation: Validation,
  runtime: Runtime,
  stage: string,
): HeldOut {
  const known = recall(table, validation)
  if (known) return known
  const heldOut = holdOut(learner, validation, runtime, stage)
  const entry = { key: keyOf(validation), rows: validation.sample.rows, heldOut }
  recent.set(table, [entry, ...(recent.get(table) ?? [])].slice(0, KEPT))
  return heldOut
}

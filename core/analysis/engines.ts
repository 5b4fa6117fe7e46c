import { gpEngine } from '../gp/engine'
import { jamesSteinEngine } from '../james-stein/engine'
import { linearEngine } from '../linear/engine'
import type { Engine } from './engine'
import type { Analysis } from './schema'
import { defineFoldTask } from './validation/held-out'

const engines: { [Kind in Analysis['analysis']]: Engine<Extract<Analysis, { analysis: Kind }>, object> } = {
  linear: linearEngine,
  gp: gpEngine,
  'james-stein': jamesSteinEngine,
}

defineFoldTask('linear', linearEngine)
defineFoldTask('gp', gpEngine)

export const engineOf = ({ analysis }: Analysis): Engine<Analysis, object> => engines[analysis]

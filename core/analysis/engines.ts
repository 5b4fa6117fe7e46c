import { InputError } from '../errors'
import { gpEngine } from '../gp/engine'
import { linearEngine } from '../linear/engine'
import type { Engine } from './engine'
import type { Analysis } from './schema'

const engines: { [Kind in Analysis['analysis']]?: Engine<Extract<Analysis, { analysis: Kind }>, object> } = {
  linear: linearEngine,
  gp: gpEngine,
}

export function engineOf({ analysis }: Analysis): Engine<Analysis, object> {
  const engine = engines[analysis]
  if (!engine) throw new InputError(`The ${analysis} analysis is not available.`)
  return engine as Engine<Analysis, object>
}

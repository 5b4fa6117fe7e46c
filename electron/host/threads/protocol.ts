import type { MessagePort } from 'node:worker_threads'
import type { SentError } from '../../../core/errors'
import type { Runtime } from '../../../core/runtime'

/** Positions in the integers that a team shares. */
export const STOPPED = 0
/** Counts the pieces ever claimed. It is never reset, so that a helper who arrives late claims nothing of a later map. */
export const NEXT_TICKET = 1
export const PIECES_DONE = 2
export const REPORTS_POSTED = 3
export const STATE_LENGTH = 4

export type Role =
  { role: 'lead'; state: Int32Array; ports: MessagePort[] } | { role: 'helper'; state: Int32Array; port: MessagePort }

/** A job's large inputs by name. A lead keeps the last of each, so that a table is sent to it only once. */
export type Held = Record<string, object | undefined>

export type Job = (input: never, runtime: Runtime) => unknown

export type ToLead = { type: 'job'; name: string; input: object; held: Held } | { type: 'forget' }

export type FromLead =
  | { type: 'ready' }
  | { type: 'helpers wanted'; count: number }
  | { type: 'progress'; stage: string; fraction?: number }
  | { type: 'done'; value: unknown }
  | { type: 'failed'; error: SentError }

/** The pieces of one map, which have the tickets from `firstTicket` on. */
export interface Offer {
  task: string
  input: unknown
  count: number
  firstTicket: number
}

/** All that one thread did of a map. */
export interface Share {
  pieces: [index: number, piece: unknown][]
  /** The piece that failed, and how many others were withdrawn for it. */
  failure?: { index: number; error: SentError; withdrawn: number }
}

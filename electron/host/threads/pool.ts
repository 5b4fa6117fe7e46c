import { availableParallelism } from 'node:os'
import { Cancelled } from '../../../core/errors'
import type { CallOptions } from '../../api'
import { collectIfGrown, collectWhenIdle } from './memory'
import type { Job } from './protocol'
import { type Assignment, Team } from './team'
import { timeLeft } from './time-left'

const MAX_TEAMS = 8
/** A job waits this long for a warm team, which is about what starting a cold one would cost it. */
const PATIENCE_MS = 120
const RETIRE_MS = 30_000

/** Inputs that a team's lead keeps from one job to the next. */
const LARGE_INPUTS = ['table', 'newData', 'fit']

/** Runs the jobs that a worker file serves. Each gets a whole team, and a long job never keeps a short one waiting. */
export class Pool<Jobs extends Record<string, Job>> {
  private teams: Team[] = []
  private readonly waiting: Assignment[] = []
  private growTimer?: NodeJS.Timeout
  private readonly retireTimer = setTimeout(() => this.retire(), RETIRE_MS).unref()
  private closed = false

  constructor(
    private readonly file: string,
    readonly threads = availableParallelism(),
  ) {
    this.grow()
  }

  run<Name extends keyof Jobs & string>(
    name: Name,
    request: Parameters<Jobs[Name]>[0],
    { signal, onProgress }: CallOptions = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (signal?.aborted || this.closed) return Promise.reject(new Cancelled())
    const fields = Object.entries(request as Record<string, object>)
    const withTimeLeft = timeLeft()
    let stop: () => void
    return new Promise<unknown>((resolve, reject) => {
      const assignment: Assignment = {
        name,
        input: Object.fromEntries(fields.filter(([key]) => !LARGE_INPUTS.includes(key))),
        held: Object.fromEntries(fields.filter(([key]) => LARGE_INPUTS.includes(key))),
        onProgress: (stage, fraction) => void (signal?.aborted || onProgress?.(withTimeLeft(stage, fraction))),
        resolve,
        reject,
      }
      stop = () => this.withdraw(assignment)
      signal?.addEventListener('abort', stop)
      this.waiting.push(assignment)
      this.dispatch()
    }).finally(() => {
      signal?.removeEventListener('abort', stop)
      collectIfGrown()
      collectWhenIdle()
    }) as Promise<Awaited<ReturnType<Jobs[Name]>>>
  }

  /** Frees the tables and fits that teams still hold from past jobs. */
  forget(): void {
    for (const team of this.teams) team.forget()
    collectWhenIdle()
  }

  async close(): Promise<void> {
    this.closed = true
    clearTimeout(this.growTimer)
    for (const assignment of this.waiting.splice(0)) assignment.reject(new Cancelled())
    await Promise.all(this.teams.map((team) => team.end()))
  }

  private withdraw(assignment: Assignment): void {
    assignment.reject(new Cancelled())
    if (this.waiting.includes(assignment)) this.waiting.splice(this.waiting.indexOf(assignment), 1)
    this.teams.find((team) => team.assignment === assignment)?.stop()
  }

  private dispatch(): void {
    this.teams = this.teams.filter((team) => !team.ended)
    if (this.teams.length === 0 && this.waiting.length > 0) return this.grow()
    for (const team of this.teams) {
      if (team.assignment || this.waiting.length === 0) continue
      clearTimeout(this.growTimer)
      this.growTimer = undefined
      team.begin(this.waiting.shift()!)
    }
    this.retireTimer.refresh()
    if (this.waiting.length === 0 || this.teams.length >= MAX_TEAMS) return
    this.growTimer ??= setTimeout(() => {
      this.growTimer = undefined
      if (this.waiting.length > 0) this.grow()
    }, PATIENCE_MS)
  }

  private grow(): void {
    this.teams.push(new Team(this.file, this.threads, () => this.dispatch()))
    this.dispatch()
  }

  /** Keeps one free team warm. */
  private retire(): void {
    for (const team of this.teams.filter((team) => !team.assignment).slice(1)) void team.end()
  }
}

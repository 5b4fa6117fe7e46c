/** Input that cannot be used. Its message is shown as it is, so it names the input, the fault and the remedy. */
export class InputError extends Error {
  override name = 'InputError'
}

/** Thrown out of `Runtime.progress` once nobody wants the job's result. */
export class Cancelled extends Error {
  override name = 'Cancelled'
  override message = 'Stopped.'
}

/** An error as it crosses to another thread or process, which would otherwise lose its class. */
export interface SentError {
  name: string
  message: string
  stack?: string
  /** Of a failed system call. */
  code?: string
  syscall?: string
}

export function sendable(error: unknown): SentError {
  const { name, message, stack, code, syscall }: SentError = error instanceof Error ? error : new Error(String(error))
  return { name, message, stack, code, syscall }
}

export function received(sent: SentError): Error {
  const Kind = sent.name === 'InputError' ? InputError : sent.name === 'Cancelled' ? Cancelled : Error
  return Object.assign(new Kind(), sent)
}

/** What to tell the user. Only an `InputError` is written for them. */
export function plainMessage(error: unknown): string {
  const { name, message } = sendable(error)
  if (name === 'InputError') return message
  if (name === 'Cancelled') return 'Stopped.'
  if (/allocation failed|could not allocate|out of memory/i.test(message)) {
    return 'There is not enough memory for this. Close other programs, or use fewer rows or columns.'
  }
  return `Marginalia could not finish this (${message}). Your work is intact: try again, or change a setting.`
}

/** Says which of several pieces of work refused its input. */
export const within = <Value>(title: string, work: Promise<Value>): Promise<Value> =>
  work.catch((error) =>
    Promise.reject(error instanceof InputError ? new InputError(`${title}: ${error.message}`) : error),
  )

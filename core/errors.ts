/** Input that cannot be used. Its message is shown as it is, so it names the input, the fault and the remedy. */
export class InputError extends Error {
  override name = 'InputError'
}

/** Thrown out of `Runtime.progress` once nobody wants the job's result. */
export class Cancelled extends Error {
  override name = 'Cancelled'
}

import type { CallOptions } from '../api'

const CLEAR_LINE = '\r\x1b[K'

/** Shows progress on one line while `work` runs, if stderr is a terminal. */
export async function withProgress<Value>(work: (call: CallOptions) => Promise<Value>): Promise<Value> {
  const { stderr } = process
  if (!stderr.isTTY) return work({})
  try {
    return await work({
      onProgress({ stage, fraction, secondsLeft }) {
        const share = fraction === undefined ? '' : ` ${Math.floor(100 * fraction)}%`
        const left = secondsLeft === undefined ? '' : `, about ${Math.ceil(secondsLeft)} s left`
        stderr.write(CLEAR_LINE + (stage + share + left).slice(0, stderr.columns - 1))
      },
    })
  } finally {
    stderr.write(CLEAR_LINE)
  }
}

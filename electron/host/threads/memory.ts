import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

// V8 does not count shared memory when it decides to collect, and a buffer is freed only once every thread that saw it
// has collected. Left alone, each dropped table or fold would stay for good.

const GROWTH_BYTES = 2 ** 27
const CHECK_MS = 50
const IDLE_MS = 3000

/** What the process holds beyond this thread's heap, which V8 looks after by itself. */
const unmanagedBytes = (): number => process.memoryUsage.rss() - getHeapStatistics().total_physical_size

let gc: (() => void) | undefined
let floor = unmanagedBytes()
let lastChecked = 0
let idleTimer: NodeJS.Timeout | undefined

function collect(): void {
  if (!gc) {
    setFlagsFromString('--expose-gc')
    gc = runInNewContext('globalThis.gc') as typeof gc
    // Threads that start under other flags than Node was built with cannot use its cached code.
    setFlagsFromString('--no-expose-gc')
  }
  gc?.()
  floor = unmanagedBytes()
}

/** Cheap enough to call from an inner loop. */
export function collectIfGrown(): void {
  if (performance.now() - lastChecked < CHECK_MS) return
  const size = unmanagedBytes()
  if (size > floor + GROWTH_BYTES) collect()
  else floor = Math.min(floor, size)
  lastChecked = performance.now()
}

/** Collects once this thread has been left alone for a while. */
export function collectWhenIdle(): void {
  idleTimer = idleTimer?.refresh() ?? setTimeout(collect, IDLE_MS).unref()
}

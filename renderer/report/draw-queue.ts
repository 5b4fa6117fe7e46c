/** Past this the window gets a turn, so that a screenful of charts never blocks it. */
const SLICE_MS = 25

const waiting = new Set<() => void>()

function drawSome(): void {
  const end = performance.now() + SLICE_MS
  try {
    for (const draw of waiting) {
      waiting.delete(draw)
      draw()
      if (performance.now() > end) break
    }
  } finally {
    if (waiting.size > 0) setTimeout(drawSome)
  }
}

/** Calls `draw` in a later task, and gives the function that withdraws it. */
export function queueDrawing(draw: () => void): () => void {
  if (waiting.size === 0) setTimeout(drawSome)
  waiting.add(draw)
  return () => waiting.delete(draw)
}

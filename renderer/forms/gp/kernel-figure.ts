import { kernelShape, type Kernel } from '../../../core/gp/kernels/kernels'
import { createRandom } from '../../../core/numeric/random'
import type { Figure } from '../../../core/report/figure'

const POINTS = 160
/** In length scales. */
const WIDTH = 5
const CURVES = 3

/**
 * Curves from the prior, as sums of waves around a circle twice as long as the plot. The random numbers are the same
 * for every kernel, so only the roughness changes.
 */
export function kernelFigure(kernel: Kernel): Figure {
  const { correlation } = kernelShape(kernel)
  const x = Array.from({ length: POINTS + 1 }, (_, i) => (WIDTH * i) / POINTS)
  const angle = (wave: number, i: number): number => (Math.PI * wave * i) / POINTS
  const countedOnce = (i: number): number => (i % POINTS === 0 ? 0.5 : 1)
  const correlations = x.map((distance, i) => countedOnce(i) * correlation(distance ** 2))
  const amplitudes = x.map((_, wave) => {
    const power = correlations.reduce((sum, value, i) => sum + value * Math.cos(angle(wave, i)), 0)
    return Math.sqrt(Math.max((2 * countedOnce(wave) * power) / POINTS, 0))
  })
  const random = createRandom(4)
  const curves = Array.from({ length: CURVES }, () => {
    const waves = amplitudes.map((amplitude) => ({
      size: amplitude * Math.hypot(random.normal(), random.normal()),
      phase: 2 * Math.PI * random.uniform(),
    }))
    return x.map((_, i) =>
      waves.reduce((sum, { size, phase }, wave) => sum + size * Math.cos(angle(wave, i) + phase), 0),
    )
  })
  return {
    id: 'kernel',
    title: 'Three curves that this kernel expects',
    x: { label: 'Curves it expects, over five length scales', min: 0, max: WIDTH, integer: true },
    y: { min: -2.5, max: 2.5 },
    layers: curves.map((y, tone) => ({ mark: 'line', x, y, tone })),
  }
}

import { withParameters, type Choice, type Chosen } from '../../analysis/choice'
import { matern } from './matern'

/** A correlation as a function of s, the squared distance in length scales, and its derivative in s. */
export interface Shape {
  correlation(s: number): number
  slope(s: number): number
}

interface KernelDefinition extends Choice {
  citation: string
  shape(parameters: Record<string, number>): Shape
}

const RASMUSSEN_WILLIAMS =
  'Rasmussen, C. E. and Williams, C. K. I. (2006). Gaussian Processes for Machine Learning. MIT Press.'

const squaredExponential: Shape = { correlation: (s) => Math.exp(-s / 2), slope: (s) => -Math.exp(-s / 2) / 2 }

/** From here on, the Matérn function is within 1e-8 of its limit. */
const SMOOTHEST = 1e8

export const kernels = {
  matern: {
    label: 'Matérn',
    help: 'Smooth, but not unnaturally so. A smoothness of 2.5 suits most data; use 1.5 for a rougher relation.',
    citation: RASMUSSEN_WILLIAMS,
    parameters: {
      nu: { label: 'Smoothness ν', default: 2.5, above: 0, help: '0.5 is jagged, and large values are very smooth.' },
    },
    shape: ({ nu }) => (nu < SMOOTHEST ? matern(nu) : squaredExponential),
  },
  exponential: {
    label: 'Exponential',
    help: 'Continuous but jagged, like a random walk. For relations with kinks or sudden changes.',
    citation: RASMUSSEN_WILLIAMS,
    parameters: {},
    shape: () => matern(0.5),
  },
  'squared-exponential': {
    label: 'Squared exponential',
    help: 'Infinitely smooth. Best for physical laws and simulations; overconfident if the relation has a kink.',
    citation: RASMUSSEN_WILLIAMS,
    parameters: {},
    shape: () => squaredExponential,
  },
} satisfies Record<string, KernelDefinition>

export type Kernel = Chosen<typeof kernels>

export function kernelShape({ kind, ...parameters }: Kernel): Shape {
  const definition: KernelDefinition = kernels[kind]
  return definition.shape(parameters)
}

/** “Matérn 5/2”, “Matérn 0.8”, “Exponential”. */
export function kernelName(kernel: Kernel): string {
  if (kernel.kind !== 'matern') return withParameters(kernels[kernel.kind], kernel)
  return `${kernels.matern.label} ${kernel.nu % 1 === 0.5 ? `${2 * kernel.nu}/2` : kernel.nu}`
}

/** For the middle of a sentence: “Matérn 5/2 kernel”, “exponential kernel”. */
export const kernelPhrase = (kernel: Kernel): string =>
  `${kernel.kind === 'matern' ? kernelName(kernel) : kernelName(kernel).toLowerCase()} kernel`

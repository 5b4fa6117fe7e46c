import type { SectionDefinition } from '../../../analysis/engine'
import { formatCount } from '../../../report/format'
import type { GpAnalysis } from '../../analysis'
import type { Scaling } from '../encoding'
import type { CompressedFit } from '../fit'
import type { Candidate } from '../trials'

export type CompressionSection = SectionDefinition<GpAnalysis, CompressedFit>

export const SCALING_LABELS: Record<Scaling, string> = { standardised: 'Standardised', original: 'Own units' }

export const inUnits = (scaling: Scaling): string =>
  scaling === 'standardised' ? 'standardised' : 'in their own units'

/** “3 principal components”, “100 random projections”. */
export const coordinatesName = ({ method, dimension }: Pick<Candidate, 'method' | 'dimension'>): string =>
  formatCount(dimension, method === 'random' ? 'random projection' : 'principal component')

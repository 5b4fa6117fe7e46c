/** The second key of `createRandom` for each use of the seed, so that no two share their numbers. */
export const STREAMS = {
  rowOrder: 0,
  guesses: 1,
  importance: 2,
  curves: 3,
  chains: 4,
  projections: 5,
  heldOut: 6,
  restarts: 7,
  bridge: 8,
  swaps: 9,
  search: 10,
  spikeAndSlab: 11,
  shrinkage: 12,
  shrinkageStart: 13,
}

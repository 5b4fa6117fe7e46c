import { expect, it } from 'vitest'
import { nearestSearch } from '../../../core/numeric/nearest'
import { createRandom } from '../../../core/numeric/random'

it.each([9, 17, 33, 1000])('finds the same distances as a full scan of %i points with ties and a category', (size) => {
  const random = createRandom(size)
  const draws = [random.normal, () => random.integer(4), () => random.integer(5) / 10]
  const caps = [Infinity, 0.3, Infinity]
  const coordinates = draws.map((draw) => Array.from({ length: size }, draw))
  const search = nearestSearch(coordinates, caps, size)
  for (let except = 0; except < 9; except++) {
    const query = coordinates.map((values) => values[except])
    const distance = (i) =>
      coordinates.reduce((sum, values, j) => sum + Math.min((values[i] - query[j]) ** 2, caps[j]), 0)
    const sorted = (points) => Array.from(points, distance).sort((a, b) => a - b)
    const others = [...Array(size).keys()].filter((i) => i !== except)
    expect(sorted(search(query, 8, except))).toEqual(sorted(others).slice(0, 8))
  }
})

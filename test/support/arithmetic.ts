// Plain versions, apart from the source's own, so that a test does not check a function against itself.

export const sum = (values) => values.reduce((total, value) => total + value, 0)

export const mean = (values) => sum(values) / values.length

export const sd = (values, centre = mean(values)) =>
  Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1))

export const standardError = (values) => sd(values) / Math.sqrt(values.length)

export const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0)

export const rmse = (a, b) => Math.sqrt(mean(Array.from(a, (value, i) => (value - b[i]) ** 2)))

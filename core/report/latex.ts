import { formatColumns, isNumeric } from './cells'
import { printable } from './markup'
import type { TableBlock } from './report'

/** Past this a table needs page breaks. */
const ROWS_ON_A_PAGE = 40

const GREEK =
  'αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega'
const OPERATORS = '×times ±pm ≤le ≥ge ≈approx ∞infty ℓell √surd →to'

const REPLACEMENTS = new Map([
  ...`${GREEK} ${OPERATORS}`.split(' ').map((entry) => [entry[0], `$\\${entry.slice(1)}$`] as const),
  ...[...'&%$#_{}'].map((character) => [character, `\\${character}`] as const),
  ...[...'<>|'].map((character) => [character, `$${character}$`] as const),
  // After a row's end these would be read as its options.
  ...[...'[*'].map((character) => [character, `{${character}}`] as const),
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['−', '$-$'],
  ['\u00a0', '~'],
  ['\u2007', '\\phantom{0}'],
  ['\u2008', '\\phantom{.}'],
  ['\n', ' '],
])

const lowered = (script: string): string => script.normalize('NFKC').replace('−', '-')

function escapeLatex(text: string): string {
  return printable(text).replace(
    /\u00a0×\u00a010([⁻⁰¹²³⁴-⁹]+)|([⁻⁰¹²³⁴-⁹]+)|([₀-₉ₘ]+)|./gsu,
    (match, power, upper, lower) => {
      if (power) return `$\\,\\times\\,10^{${lowered(power)}}$`
      if (upper || lower) return `$${upper ? '^' : '_'}{${lowered(match)}}$`
      return REPLACEMENTS.get(match) ?? match
    },
  )
}

/** The given rows as a LaTeX table, with the digits that the screen shows. */
export function latexTable(table: TableBlock, rows: number[]): string {
  const line = (cells: string[]): string => `  ${cells.join(' & ')} \\\\`
  const columns = formatColumns(table.columns, rows).map((cells) => cells.map(escapeLatex))
  const marked = new Set(table.marked)
  const body = rows.map((row, k) =>
    line(columns.map((cells) => (marked.has(row) ? `\\textbf{${cells[k]}}` : cells[k]))),
  )
  const head = ['  \\toprule', line(table.columns.map(({ label }) => escapeLatex(label))), '  \\midrule']
  const alignment = table.columns.map((column) => (isNumeric(column) ? 'r' : 'l')).join('')
  const caption = `\\caption{${escapeLatex(table.title)}}`
  const lines =
    rows.length > ROWS_ON_A_PAGE
      ? [
          '% Needs \\usepackage{booktabs,longtable}',
          `\\begin{longtable}{${alignment}}`,
          ...[line([caption]), ...head, '  \\endfirsthead', ...head, '  \\endhead', ...body, '  \\bottomrule'],
          '\\end{longtable}',
        ]
      : [
          '% Needs \\usepackage{booktabs}',
          ...['\\begin{table}', '\\centering', caption, `\\begin{tabular}{${alignment}}`],
          ...[...head, ...body, '  \\bottomrule'],
          ...['\\end{tabular}', '\\end{table}'],
        ]
  return `${lines.join('\n')}\n`
}

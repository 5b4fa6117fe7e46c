import type { z } from 'zod'
import type { analysisSchema } from '../../core/analysis/schema'
import type { Example } from '../api'

/** Each is the file examples/ID.csv with the analyses that it opens with. The first takes the `notes`. */
export const examples: (Example & { notes?: string; analyses: z.input<typeof analysisSchema>[] })[] = [
  {
    id: 'uscrime',
    title: 'US crime',
    description: 'Which of fifteen social and economic measures explain the crime rates of 47 states in 1960?',
    shape: 'Linear · 47 rows, 15 predictors',
    notes:
      'y is the crime rate. All columns but So are logs.\nM: share of males aged 14 to 24. So: southern state. Ed: years of schooling. Po1, Po2: spending on police in 1960 and 1959. LF: share in the labour force. M.F: males per female. Pop: population. NW: non-white share. U1, U2: unemployment of urban males aged 14 to 24 and 35 to 39. GDP: product per head. Ineq: income inequality. Prob: probability of imprisonment. Time: time served in prison.',
    analyses: [{ analysis: 'linear', response: 'y', title: 'What explains the crime rate' }],
  },
  {
    id: 'hald',
    title: 'Hald cement',
    description: 'Heat from setting cement and four ingredients that nearly sum to a constant, so several models fit.',
    shape: 'Linear · 13 rows, 4 predictors',
    notes:
      'y is the heat given off, in calories per gram. The predictors are percentages by weight.\nx1: tricalcium aluminate. x2: tricalcium silicate. x3: tetracalcium aluminoferrite. x4: dicalcium silicate.',
    analyses: [{ analysis: 'linear', response: 'y', title: 'Heat by ingredient' }],
  },
  {
    id: 'diabetes',
    title: 'Diabetes',
    description: 'Which of ten baseline measurements predict how far the disease has progressed a year later?',
    shape: 'Linear · 442 rows, 10 predictors',
    notes:
      'y measures the disease’s progress a year after the other columns were recorded.\nbmi: body mass index. map: mean blood pressure. tc: total cholesterol. ldl, hdl: low- and high-density lipoproteins. tch: total cholesterol over hdl. ltg: thought to be the log of triglycerides. glu: blood sugar.',
    analyses: [{ analysis: 'linear', response: 'y', title: 'Progression after a year' }],
  },
  {
    id: 'growth',
    title: 'Economic growth',
    description:
      'Which of 41 candidates explain why some countries grew faster? Too many models to list, so they are sampled.',
    shape: 'Linear · 72 rows, 41 predictors',
    notes:
      'y is the mean yearly growth of GDP per head from 1960 to 1992.\nGDP60: log GDP per head in 1960. LifeExp: life expectancy. EquipInv, NequipInv: investment in equipment and in all else. YrsOpen: share of years as an open economy. EcoOrg: degree of capitalism. PrScEnroll: primary school enrolment. BlMktPm: black market premium. A religion’s column is its share of the population. Fernández, Ley and Steel (2001) define the rest.',
    analyses: [
      {
        analysis: 'linear',
        response: 'y',
        title: 'What explains growth',
        prior: { kind: 'fixed', g: 'p^2' },
        modelPrior: { kind: 'uniform' },
      },
    ],
  },
  {
    id: 'motorcycle',
    title: 'Motorcycle crash',
    description: 'Head acceleration through a simulated crash: a curve that no straight line can follow.',
    shape: 'Gaussian process · 133 rows, 1 predictor',
    notes: 'accel is the head’s acceleration in g, and times is milliseconds after the impact.',
    analyses: [
      { analysis: 'gp', response: 'accel', title: 'Acceleration over time' },
      { analysis: 'linear', response: 'accel', title: 'A straight line, for comparison' },
    ],
  },
  {
    id: 'wheat',
    title: 'Wheat yield',
    description:
      'Simulated plots in which soil pH has a best value. Selection finds it, and the linear model does not.',
    shape: 'Gaussian process · 120 rows, 24 predictors',
    analyses: [
      { analysis: 'gp', response: 'Yield', title: 'What drives the yield', selection: { kind: 'spike-and-slab' } },
      { analysis: 'linear', response: 'Yield', title: 'The linear model, for comparison' },
    ],
  },
]

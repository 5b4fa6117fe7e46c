import { ChartNoAxesColumnDecreasing, ChartSpline, FoldHorizontal } from '@lucide/vue'
import type { Component } from 'vue'
import type { Analysis } from '../../core/analysis/schema'
import GpForm from './gp/GpForm.vue'
import JamesSteinForm from './james-stein/JamesSteinForm.vue'
import LinearForm from './linear/LinearForm.vue'

interface Kind {
  label: string
  help: string
  icon: Component
  /** Takes the analysis as its `v-model`, and the table's `columns` and `rowCount`. */
  form: Component
  helpPage: string
}

export const kinds: Record<Analysis['analysis'], Kind> = {
  linear: {
    label: 'Linear regression',
    help: 'Which predictors matter, and how much?',
    icon: ChartNoAxesColumnDecreasing,
    form: LinearForm,
    helpPage: 'choosing-a-prior',
  },
  gp: {
    label: 'Gaussian process',
    help: 'Is the relation curved, and what shape is it?',
    icon: ChartSpline,
    form: GpForm,
    helpPage: 'methods-gp',
  },
  'james-stein': {
    label: 'James-Stein shrinkage',
    help: 'Improve many noisy estimates by pooling them.',
    icon: FoldHorizontal,
    form: JamesSteinForm,
    helpPage: 'james-stein',
  },
}

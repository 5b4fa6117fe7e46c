<script setup lang="ts">
import type { GpAnalysis } from '../../../core/gp/analysis'

defineProps<{ rows: number; predictors: number }>()
defineModel<GpAnalysis>({ required: true })
</script>

<template>
  <section class="form-section stack" aria-label="Many predictors">
    <h3>Many predictors</h3>
  </section>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { listNames } from '../../../core/report/format'
import { UiButton, UiDisclosure } from '../../ui'
import NameChips from '../NameChips.vue'
import NamesField from '../NamesField.vue'
import { nameOf, productKey } from './terms'

const HIGHEST_ORDER = 4
/** Of more predictors than this, all pairs are too many to be meant. */
const MOST_PAIRED = 20

const props = defineProps<{ predictors: string[] }>()
const interactions = defineModel<string[][]>({ required: true })

const picked = ref<string[]>([])
const crossed = computed({
  get: () => picked.value.filter((name) => props.predictors.includes(name)),
  set: (names) => (picked.value = names),
})
const paired = computed(() => (crossed.value.length ? crossed.value : props.predictors))
const labels = computed(() => interactions.value.map((predictors) => nameOf({ predictors })))

function add(products: string[][]): void {
  const known = new Set(interactions.value.map(productKey))
  const fresh = products.filter((names) => !known.has(productKey(names)))
  if (fresh.length) interactions.value = [...interactions.value, ...fresh]
  picked.value = []
}

const pairsOf = (names: string[]): string[][] => names.flatMap((a, i) => names.slice(i + 1).map((b) => [a, b]))
</script>

<template>
  <UiDisclosure title="Interactions" :summary="listNames(labels, 2)">
    <NamesField
      v-model="crossed"
      label="Predictors to cross"
      placeholder="Add a predictor"
      help="A model holds an interaction only together with its parts."
      :names="predictors"
    />
    <div class="columns">
      <UiButton :disabled="crossed.length < 2 || crossed.length > HIGHEST_ORDER" @click="add([crossed])">
        Add interaction
      </UiButton>
      <UiButton :disabled="paired.length < 2 || paired.length > MOST_PAIRED" @click="add(pairsOf(paired))">
        Add all pairs
      </UiButton>
    </div>
    <NameChips label="Interactions" :names="labels" @remove="interactions = interactions.toSpliced($event, 1)" />
    <UiButton v-if="interactions.length > 2" small variant="quiet" @click="interactions = []">Remove all</UiButton>
  </UiDisclosure>
</template>

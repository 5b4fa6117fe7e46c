<script setup lang="ts" generic="Value">
import { computed, ref } from 'vue'
import NamePicker from './NamePicker.vue'

const LISTED = 12

/** A value for any of `names`. A few names are all listed; of many, the user picks those to set. */
const props = defineProps<{ label: string; help?: string; names: string[]; placeholder: string }>()
const pairs = defineModel<[string, Value][]>({ required: true })
defineSlots<{ default(row: { item: string; value?: Value; set(value?: Value): void }): unknown }>()

const values = computed(() => new Map(pairs.value))
const picked = ref(new Set<string>())
const isListed = (name: string): boolean =>
  props.names.length <= LISTED || values.value.has(name) || picked.value.has(name)
const listed = computed(() => props.names.filter(isListed))

function set(name: string, value?: Value): void {
  const others = pairs.value.filter(([other]) => other !== name)
  picked.value.add(name)
  pairs.value = value === undefined ? others : [...others, [name, value]]
}
</script>

<template>
  <fieldset class="named-values">
    <legend>{{ label }}</legend>
    <div v-for="name in listed" :key="name" class="pair">
      <span class="truncate" :title="name" aria-hidden="true">{{ name }}</span>
      <slot :item="name" :value="values.get(name)" :set="(value) => set(name, value)" />
    </div>
    <NamePicker
      v-if="listed.length < names.length"
      hide-label
      :label="placeholder"
      :placeholder
      :names="names.filter((name) => !isListed(name))"
      @pick="picked.add($event)"
    />
    <p v-if="help" class="hint">{{ help }}</p>
  </fieldset>
</template>

<style scoped>
.named-values {
  display: grid;
  gap: var(--space-1);
}
.pair {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  gap: var(--space-2);
}
.pair > span {
  line-height: var(--control-height);
}
</style>

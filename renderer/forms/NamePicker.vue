<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import { ComboboxAnchor, ComboboxContent, ComboboxInput, ComboboxItem, ComboboxPortal, ComboboxRoot } from 'reka-ui'
import { computed, ref } from 'vue'
import { formatInteger } from '../../core/report/format'
import { UiField } from '../ui'
import type { FieldProps } from '../ui/field'
import { textMatcher } from '../ui/text-matcher'

const SHOWN = 30

/** Picks one of any number of names, by typing part of it. */
const props = defineProps<FieldProps & { names: string[]; placeholder: string }>()
const emit = defineEmits<{ pick: [name: string] }>()

const query = ref('')
const open = ref(false)
const found = computed(() => {
  const matching = props.names.filter(textMatcher(query.value))
  const typed = query.value.trim()
  return matching.includes(typed) ? [typed, ...matching.filter((name) => name !== typed)] : matching
})

function pick(name: string, event: Event): void {
  event.preventDefault()
  emit('pick', name)
  query.value = ''
  open.value = false
}
</script>

<template>
  <UiField v-slot="{ control }" v-bind="{ label, help, hideLabel, disabled: disabled || !names.length }">
    <ComboboxRoot v-model:open="open" ignore-filter open-on-click>
      <ComboboxAnchor class="name-picker">
        <ComboboxInput v-model="query" class="input" :placeholder v-bind="control" />
        <ChevronDown aria-hidden="true" />
      </ComboboxAnchor>
      <ComboboxPortal>
        <ComboboxContent class="ui-menu name-picker-list" position="popper" :side-offset="4" :aria-label="label">
          <ComboboxItem
            v-for="name in found.slice(0, SHOWN)"
            :key="name"
            class="ui-menu-item"
            :value="name"
            @select="pick(name, $event)"
          >
            {{ name }}
          </ComboboxItem>
          <p v-if="!found.length" class="hint">Nothing matches.</p>
          <p v-else-if="found.length > SHOWN" class="hint">
            Type to search {{ formatInteger(found.length - SHOWN) }} more.
          </p>
        </ComboboxContent>
      </ComboboxPortal>
    </ComboboxRoot>
    <slot />
  </UiField>
</template>

<style>
.name-picker {
  position: relative;
}
.name-picker svg {
  position: absolute;
  top: 7px;
  right: 7px;
  color: var(--text-muted);
  pointer-events: none;
}
.ui-menu.name-picker-list {
  width: var(--reka-combobox-trigger-width);
  max-width: none;
  max-height: min(260px, var(--reka-combobox-content-available-height));
}
.name-picker-list p {
  padding: 5px var(--space-2);
}
</style>

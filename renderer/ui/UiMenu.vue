<script setup lang="ts">
import { Check } from '@lucide/vue'
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from 'reka-ui'
import { ref } from 'vue'
import type { MenuAction, MenuItem } from './menu'

/** The default slot is the button that opens the menu. */
const { align = 'start' } = defineProps<{ items: MenuItem[]; align?: 'start' | 'end' }>()

/** A page of results has dozens of menus, and most are never opened. */
const used = ref(false)

// An action runs once the menu has handed the focus back, so that it may move the focus itself. The menu does that
// on a timer which it sets after this event, and the microtask puts ours behind it.
let chosen: MenuAction | undefined
function runChosen(): void {
  const run = chosen?.run
  if (run) queueMicrotask(() => setTimeout(run))
  chosen = undefined
}
</script>

<template>
  <DropdownMenuRoot :modal="false" @update:open="used = true">
    <DropdownMenuTrigger as-child><slot /></DropdownMenuTrigger>
    <DropdownMenuPortal v-if="used">
      <DropdownMenuContent
        class="ui-menu"
        :align="align"
        :side-offset="4"
        :collision-padding="8"
        @close-auto-focus="runChosen"
      >
        <template v-for="(item, index) in items" :key="index">
          <DropdownMenuSeparator v-if="item === 'separator'" class="ui-menu-separator" />
          <DropdownMenuItem
            v-else
            class="ui-menu-item"
            :disabled="item.disabled"
            :role="item.checked === undefined ? 'menuitem' : 'menuitemradio'"
            :aria-checked="item.checked"
            @select="chosen = item"
          >
            <component :is="item.icon" v-if="item.icon" aria-hidden="true" />
            <span class="grow">
              {{ item.label }}
              <span v-if="item.help" class="hint">{{ item.help }}</span>
            </span>
            <span v-if="item.shortcut" class="hint">{{ item.shortcut }}</span>
            <Check v-if="item.checked" aria-hidden="true" />
          </DropdownMenuItem>
        </template>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<style>
.ui-menu {
  z-index: 30;
  min-width: 180px;
  max-width: 340px;
  max-height: var(--reka-dropdown-menu-content-available-height);
  padding: var(--space-1);
  overflow-y: auto;
  border-radius: 8px;
  outline: none;
  background: var(--surface-raised);
  box-shadow: var(--shadow);
}
.ui-menu-item {
  display: flex;
  gap: var(--space-2);
  padding: 5px var(--space-2);
  border-radius: 4px;
  outline: none;
  overflow-wrap: anywhere;
  user-select: none;
}
.ui-menu-item svg {
  margin-top: 2px;
  color: var(--text-muted);
}
.ui-menu-item .grow .hint {
  display: block;
}
.ui-menu-item > .hint {
  padding-left: var(--space-4);
}
.ui-menu-item[data-highlighted] {
  background: var(--accent-soft);
}
.ui-menu-item[data-disabled] {
  opacity: 0.45;
}
.ui-menu-separator {
  height: 1px;
  margin: var(--space-1) 0;
  background: var(--border);
}
</style>

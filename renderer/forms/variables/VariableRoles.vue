<script setup lang="ts">
import { ArrowLeft, ArrowRight } from '@lucide/vue'
import { computed, onMounted, ref, shallowRef, useTemplateRef } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import { formatCount, formatInteger } from '../../../core/report/format'
import { UiButton, UiMessage } from '../../ui'
import { textMatcher } from '../../ui/text-matcher'
import { likeliestRole, move, type Assignment, type Role } from './roles'
import VariableList from './VariableList.vue'

const NOTHING: ReadonlySet<string> = new Set()

const props = defineProps<{ columns: ColumnOutline[]; roles: Role[] }>()
const assignment = defineModel<Assignment>({ required: true })

const byName = computed(() => new Map(props.columns.map((column) => [column.name, column])))
const query = ref('')
const matches = computed(() => textMatcher(query.value))
const unused = computed(() => {
  const used = new Set(Object.values(assignment.value).flat())
  return props.columns.map((column) => column.name).filter((name) => !used.has(name) && matches.value(name))
})
const shown = computed(() =>
  props.roles.map((role) => {
    const held = assignment.value[role.key]
    return { role, count: held.length, names: role.many ? held.filter(matches.value) : held }
  }),
)

/** One list at a time has a selection: a role's, by its key, or the unused columns'. */
const selection = shallowRef<{ key?: string; names: ReadonlySet<string> }>({ names: NOTHING })
const selectedIn = (key?: string): ReadonlySet<string> =>
  selection.value.key === key ? selection.value.names : NOTHING
const selectedNames = computed(() => {
  const { key, names } = selection.value
  return (shown.value.find(({ role }) => role.key === key)?.names ?? unused.value).filter((name) => names.has(name))
})

const refusal = ref<string>()
const unusedList = useTemplateRef('unusedList')
// Straight after an import nothing has the focus, and this is where the work starts.
onMounted(() => {
  const isBlank = !assignment.value[props.roles[0].key].length
  if (isBlank && document.activeElement === document.body) unusedList.value!.focus()
})
const columnsNamed = (names: string[]): ColumnOutline[] => names.flatMap((name) => byName.value.get(name) ?? [])

function assign(names: string[], role?: Role): void {
  const columns = columnsNamed(names)
  const reasons = columns.flatMap((column) => role?.refuses(column) ?? [])
  const others = reasons.length > 1 ? ` ${formatCount(reasons.length - 1, 'other column')} stayed out too.` : ''
  refusal.value = reasons[0] && reasons[0] + others
  const accepted = role ? columns.filter((column) => !role.refuses(column)).map((column) => column.name) : names
  if (!accepted.length) return
  const taken = new Set(accepted)
  const isLast = unused.value.every((name) => taken.has(name))
  assignment.value = move(assignment.value, accepted, role)
  selection.value = { names: NOTHING }
  // A search that has done its job would only hide the other columns.
  if (role && isLast) query.value = ''
}

function press(role: Role): void {
  const leaving = selectedIn(role.key).size > 0
  assign(selectedNames.value, leaving ? undefined : role)
  unusedList.value?.focus()
}

const addable = (role: Role): string[] => unused.value.filter((name) => !role.refuses(byName.value.get(name)!))

const isSpent = computed(() => !query.value && unused.value.every((name) => byName.value.get(name)!.kind === 'label'))

const drag = shallowRef<{ names: string[]; from?: Role }>()
const over = ref<string>()

function dropZone(role?: Role): Record<string, (event: DragEvent) => void> {
  return {
    dragover(event) {
      if (!drag.value || drag.value.from?.key === role?.key) return
      event.preventDefault()
      over.value = role?.key ?? ''
    },
    dragleave: () => (over.value = undefined),
    drop() {
      if (drag.value) assign(drag.value.names, role)
      drag.value = over.value = undefined
    },
  }
}
</script>

<template>
  <div class="variable-roles" :class="{ spent: isSpent }" @dragend="drag = over = undefined">
    <div class="side">
      <input
        v-model="query"
        class="input search"
        type="search"
        aria-label="Search columns"
        placeholder="Search"
        @keydown.down.prevent="unusedList?.focus()"
        @keydown.enter.prevent="unusedList?.focus()"
      />
      <VariableList
        ref="unusedList"
        class="grow"
        :class="{ over: over === '' }"
        label="Unused columns"
        :names="unused"
        :columns="byName"
        :selected="selectedIn()"
        :placeholder="query ? 'No unused column matches.' : 'Every column is in use.'"
        v-on="dropZone()"
        @update:selected="selection = { names: $event }"
        @send="assign($event, likeliestRole(roles, assignment, columnsNamed($event)))"
        @lift="drag = { names: $event }"
      />
    </div>
    <div class="side">
      <div
        v-for="{ role, count, names } in shown"
        :key="role.key"
        class="role"
        :class="{ many: role.many }"
        v-on="dropZone(role)"
      >
        <div class="head">
          <UiButton
            small
            :icon="selectedIn(role.key).size ? ArrowLeft : ArrowRight"
            :label="`${selectedIn(role.key).size ? 'Remove from' : 'Move to'} ${role.label}`"
            :disabled="!selectedNames.length"
            @click="press(role)"
          />
          <span class="name grow truncate">
            {{ role.label }} <span v-if="role.many && count" class="muted figures">{{ formatInteger(count) }}</span>
          </span>
          <UiButton
            v-if="role.many && addable(role).length"
            small
            variant="quiet"
            class="all"
            :label="query ? 'Add all matching columns' : 'Add all unused columns'"
            @click="assign(addable(role), role)"
          >
            Add all
          </UiButton>
        </div>
        <VariableList
          class="held"
          :class="{ over: over === role.key }"
          :label="role.label"
          :names="names"
          :columns="byName"
          :selected="selectedIn(role.key)"
          :placeholder="count ? 'None of these matches.' : role.placeholder"
          @update:selected="selection = { key: role.key, names: $event }"
          @send="assign($event)"
          @remove="assign($event)"
          @lift="drag = { names: $event, from: role }"
        />
      </div>
    </div>
    <UiMessage v-if="refusal" class="refusal" tone="warning" role="alert">{{ refusal }}</UiMessage>
  </div>
</template>

<style scoped>
.variable-roles {
  display: grid;
  grid-template: minmax(232px, auto) / minmax(0, 5fr) minmax(0, 6fr);
  gap: var(--space-2);
}
/* With nothing left to choose from, the room goes to the names in use. */
.spent {
  grid-template-columns: minmax(0, 3fr) minmax(0, 5fr);
}
.side,
.role {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
}
.role + .role {
  margin-top: var(--space-1);
}
.many,
.many .held {
  flex: 1;
}
.many .held {
  min-height: clamp(146px, 50vh - 220px, 338px);
}
.search {
  height: 24px;
  font-size: var(--text-small);
}
.head {
  display: flex;
  align-items: center;
  gap: 6px;
}
.name {
  font-size: var(--text-small);
  font-weight: 500;
}
.head .all {
  margin-left: -6px;
  padding: 0 2px;
  color: var(--accent);
}
.over {
  border-radius: var(--radius);
  outline: 2px solid var(--accent);
}
.refusal {
  grid-column: 1 / -1;
}
</style>

export interface FieldProps {
  label: string
  help?: string
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean
  /** Puts the label beside the control. */
  inline?: boolean
  disabled?: boolean
}

export interface Option<Value> {
  value: Value
  label: string
  disabled?: boolean
}

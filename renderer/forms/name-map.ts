/** A column's new name, or undefined if it is gone. */
export type NameMap = (name: string) => string | undefined

export const mapNames = (names: string[], map: NameMap): string[] => names.flatMap((name) => map(name) ?? [])

export const mapPairs = <Value>(pairs: [string, Value][], map: NameMap): [string, Value][] =>
  pairs.flatMap(([name, value]) => mapNames([name], map).map((mapped): [string, Value] => [mapped, value]))

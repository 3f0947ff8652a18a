export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function countBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** A record with one entry for each group, in the order of the keys. */
export function summarizeGroups<Item, Summary>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
  summarize: (group: Item[], key: string) => Summary,
): Record<string, Summary> {
  const groups = [...groupBy(items, keyOf)].sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(groups.map(([key, group]) => [key, summarize(group, key)]));
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** Code-unit order: unlike `localeCompare`, it is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

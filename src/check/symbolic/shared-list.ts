let lists = 0;

/** A list without repeats that is stored once, so that nodes share it and results can be remembered for it. */
export class SharedList<Item> {
  readonly id = lists++;
  private readonly longer = new Map<Item | SharedList<Item>, SharedList<Item>>();

  constructor(readonly items: readonly Item[] = []) {}

  with(item: Item): SharedList<Item> {
    return (
      this.longer.get(item) ?? this.keep(item, this.items.includes(item) ? this : new SharedList([...this.items, item]))
    );
  }

  withAll(other: SharedList<Item>): SharedList<Item> {
    return (
      this.longer.get(other) ??
      this.keep(
        other,
        other.items.reduce<SharedList<Item>>((list, item) => list.with(item), this),
      )
    );
  }

  private keep(addition: Item | SharedList<Item>, list: SharedList<Item>): SharedList<Item> {
    this.longer.set(addition, list);
    return list;
  }
}

/** Seeded choices. The same seed gives the same numbers on every machine. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed >>> 0;
  }

  /** A whole number from `least` to `most`, by the SplitMix32 generator. */
  from(least: number, most: number): number {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return least + (((mixed ^ (mixed >>> 15)) >>> 0) % (most - least + 1));
  }

  /** As `from`, with either sign. */
  signed(least: number, most: number): number {
    return this.pick([1, -1]) * this.from(least, most);
  }

  pick<Item>(items: readonly [Item, ...Item[]]): Item {
    return items[this.from(0, items.length - 1)] ?? items[0];
  }
}

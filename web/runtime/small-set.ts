/**
 * A set, in the order added, that nearly always holds one item: the tracks on one object, say. A real `Set` takes
 * some 200 bytes and is slow to make, so one is made only for a second item.
 */
export class SmallSet<T extends object> implements Iterable<T> {
  private oldest: T | undefined = undefined;
  private others: Set<T> | undefined = undefined;

  get size(): number {
    return (this.oldest ? 1 : 0) + (this.others ? this.others.size : 0);
  }

  has(item: T): boolean {
    return item === this.oldest || (!!this.others && this.others.has(item));
  }

  add(item: T): void {
    if (!this.size) this.oldest = item;
    else if (item !== this.oldest) (this.others ??= new Set()).add(item);
  }

  delete(item: T): void {
    if (item === this.oldest) this.oldest = undefined;
    else this.others?.delete(item);
  }

  /** Use this in a frame: unlike the iterator, it allocates nothing. */
  forEach(visit: (item: T) => void, thisArgument?: unknown): void {
    if (this.oldest) visit.call(thisArgument, this.oldest);
    this.others?.forEach(visit, thisArgument);
  }

  find(test: (item: T) => boolean): T | undefined {
    if (this.oldest && test(this.oldest)) return this.oldest;
    if (this.others) for (const item of this.others) if (test(item)) return item;
    return undefined;
  }

  *[Symbol.iterator](): Iterator<T> {
    if (this.oldest) yield this.oldest;
    if (this.others) yield* this.others;
  }
}

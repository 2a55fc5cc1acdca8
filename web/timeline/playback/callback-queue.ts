interface Entry {
  readonly instant: number;
  readonly order: number;
  readonly run: () => void;
}

const before = (a: Entry, b: Entry) => (a.instant === b.instant ? a.order < b.order : a.instant < b.instant);

/** Callbacks that are due, by their instant and then in the order added: a binary heap. */
export class CallbackQueue {
  private readonly entries: Entry[] = [];
  private added = 0;

  add(instant: number, run: () => void): void {
    const { entries } = this;
    const entry = { instant, order: this.added++, run };
    let at = entries.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (!before(entry, entries[parent])) break;
      entries[at] = entries[parent];
      at = parent;
    }
    entries[at] = entry;
  }

  /** Removes and returns the earliest. */
  take(): (() => void) | undefined {
    const { entries } = this;
    const last = entries.pop();
    if (!last || !entries.length) return last?.run;
    const { run } = entries[0];
    let at = 0;
    for (let child = 1; child < entries.length; child = 2 * at + 1) {
      if (child + 1 < entries.length && before(entries[child + 1], entries[child])) child++;
      if (!before(entries[child], last)) break;
      entries[at] = entries[child];
      at = child;
    }
    entries[at] = last;
    return run;
  }
}

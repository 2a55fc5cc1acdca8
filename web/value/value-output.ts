// An output is one stack of cpp/value and the place it is shown in: a property, a colour, or a block of colours.
import type { Handle } from '../runtime/handles.js';
import { type Address, allocated, heap } from '../runtime/memory.js';
import { type Scheduler, SoloOutput } from '../timeline/extend.js';
import { valueCore } from './core.js';
import { Adoption, type Kind, SlotByte } from './generated.js';

/** A property's name, a block's index, or none for the whole of a colour. */
type Key = string | number | undefined;

/** Outputs belong to the object that holds the value, however a play reached it. */
const outputs = /* @__PURE__ */ new WeakMap<object, Map<Key, ValueOutput>>();

export function outputAt<T extends ValueOutput>(holder: object, key?: Key): T | undefined {
  return outputs.get(holder)?.get(key) as T | undefined;
}

export abstract class ValueOutput<Holder extends object = object, Name extends Key = Key> extends SoloOutput {
  readonly stack: Handle<'Stack.Value'>;

  constructor(
    scheduler: Scheduler,
    readonly holder: Holder,
    readonly key: Name,
    kind: Kind,
  ) {
    super(scheduler);
    this.stack = scheduler.handles.own(valueCore().newValueStack(kind));
    outputs.set(holder, (outputs.get(holder) ?? new Map<Key, ValueOutput>()).set(key, this));
  }

  stacksOf(): readonly Handle<'Stack.Value'>[] {
    return [this.stack];
  }

  release(): void {
    const siblings = outputs.get(this.holder);
    this.scheduler.handles.release(this.stack);
    if (siblings?.delete(this.key) && !siblings.size) outputs.delete(this.holder);
  }

  /** Fills the slot for one call of the core, and returns its address. */
  protected slot(values?: ArrayLike<number>): Address {
    const { f64, scratch } = heap();
    f64[(scratch + SlotByte.Stack) >> 3] = this.stack;
    f64[(scratch + SlotByte.Now) >> 3] = this.scheduler.now;
    if (values) f64.set(values, (scratch + SlotByte.Values) >> 3);
    return scratch;
  }

  /** Takes in what others have written. False if the core wants to be asked again later. */
  protected adopt(values: ArrayLike<number>): boolean {
    this.scheduler.adoptions++;
    return allocated(valueCore().adoptValues(this.slot(values))) === Adoption.Adopted;
  }

  /** The address of the values to write, or 0 if they have not changed. */
  protected compute(): number {
    const slot = this.slot();
    return valueCore().evaluateValues(slot) && slot + SlotByte.Values;
  }
}

// An output is one stack of cpp/value and the place it is shown in: a property, a colour, or a block of colours.
import type { Handle } from '../runtime/handles.js';
import { type Address, allocated, heap } from '../runtime/memory.js';
import {
  type Locator,
  locators,
  type Output,
  type Scheduler,
  SoloOutput,
  type Writer,
  isDestroyed,
} from '../timeline/extend.js';
import { valueCore } from './core.js';
import { Adoption, type Kind, SlotByte } from './generated.js';
import { type FollowUp, queueFollowUp, runFollowUps } from './hosts.js';

/** A property's name, a block's index, or none for the whole of a colour. */
type Key = string | number | undefined;

/** Outputs belong to the object that holds the value, however a play reached it. */
const outputs = /* @__PURE__ */ new WeakMap<object, Map<Key, ValueOutput>>();

export function outputAt<T extends ValueOutput>(holder: object, key?: Key): T | undefined {
  return outputs.get(holder)?.get(key) as T | undefined;
}

export function outputsIn(holder: object): Iterable<ValueOutput> {
  return outputs.get(holder)?.values() ?? [];
}

/** The properties that the output for a whole colour writes. */
export const COLOR_PARTS = ['r', 'g', 'b', 'tint'];

const locate: Locator = ({ holder, key }, found) => {
  const own = outputAt(holder, key);
  const color = COLOR_PARTS.includes(key as string) && outputAt(holder);
  if (own) found(own, 1);
  if (color) found(color, 1);
};

/** Keeps something else in step with a value. */
export interface Watcher {
  /** Called after each write, whether or not the value has changed. Returns whether it wrote anything itself. */
  update(): boolean;
}

function writeValues(outputs: readonly Output[], scheduler: Scheduler): void {
  for (let index = 0; index < outputs.length; index++) {
    const output = outputs[index] as ValueOutput;
    if (output.destroyed) {
      scheduler.abandon(output);
      continue;
    }
    try {
      if (output.write()) {
        scheduler.wrote = true;
        if (output.followUp) queueFollowUp(output.followUp);
      }
      if (output.watcher?.update()) scheduler.wrote = true;
      output.failing = false;
    } catch (error) {
      scheduler.skip(output, error);
    }
  }
  runFollowUps(scheduler);
}

export abstract class ValueOutput<Holder extends object = object, Name extends Key = Key> extends SoloOutput {
  readonly stack: Handle<'Stack.Value'>;
  /** What its host needs after the value has changed. */
  followUp: FollowUp | undefined = undefined;
  watcher: Watcher | undefined = undefined;
  /** A setter has thrown, so the holder has yet to be given what was last computed. */
  protected unwritten = false;
  /** The PixiJS object that it is part of. */
  private displayObject: object | undefined = undefined;

  constructor(
    scheduler: Scheduler,
    readonly holder: Holder,
    readonly key: Name,
    kind: Kind,
  ) {
    super(scheduler);
    this.stack = scheduler.handles.own(valueCore().newValueStack(kind));
    outputs.set(holder, (outputs.get(holder) ?? new Map<Key, ValueOutput>()).set(key, this));
    locators.add(locate);
  }

  override get writer(): Writer {
    return writeValues;
  }

  get destroyed(): boolean {
    return !!this.displayObject && isDestroyed(this.displayObject);
  }

  /** Before a track joins: the display object by which that came here. What several share outlives any of them. */
  reachThrough(displayObject: object | undefined): void {
    this.displayObject =
      !this.tracks.size || displayObject === this.displayObject ? displayObject : undefined;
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

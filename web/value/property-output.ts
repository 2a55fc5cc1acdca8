// One property of one object. The core sees a value that is not a number as a token, so that `set` is ordered,
// sought and cancelled just as numbers are.
import { heap } from '../runtime/memory.js';
import type { Track, WrittenNumber } from '../timeline/extend.js';
import { valueCore } from './core.js';
import { type Holder, accessFor, carried } from './access.js';
import { Token } from './generated.js';
import { ValueOutput } from './value-output.js';

let tokenCount = 0;

export function isMixable(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) < Token.Least;
}

/** The number itself, or a new token. */
export function encode(value: unknown): number {
  return isMixable(value) ? value : ++tokenCount * Token.Least;
}

export class PropertyOutput extends ValueOutput<Holder, string | number> {
  /** What its holder is a property of, if a play has come that way. */
  owner: object | undefined = undefined;
  private readonly access = accessFor(this.holder, this.key);
  /** As `access` read them back after the last write, since a setter or a typed array may round. */
  private held: unknown = carried;
  private heldNumber = 0;
  private computed = 0;
  /** The track whose play is in its onUpdate. */
  private shieldedBy: Track | undefined = undefined;
  private meanings?: Map<number, unknown>;
  private pruneAt = 8;

  override numbers(): readonly WrittenNumber[] {
    const { owner, holder, key } = this;
    return [{ owner, holder, key, channel: 1 }];
  }

  /** Notes what a token stands for, for as long as the stack holds it. */
  define(token: number, value: unknown): void {
    if (token >= Token.Least) (this.meanings ??= new Map()).set(token, value);
  }

  /** The value that a number from the core stands for. */
  decode(number: number): unknown {
    return isMixable(number) ? number : this.meanings?.get(number);
  }

  write(): boolean {
    const { holder, key, access } = this;
    const found = access(holder, key, false);
    const foundNumber = carried[0];
    if (found !== this.held || !Object.is(foundNumber, this.heldNumber)) this.takeIn(found);
    const address = this.compute();
    if (address) this.computed = heap().f64[address >> 3];
    else if (!this.unwritten) return false;
    this.unwritten = true;
    carried[0] = this.computed;
    const mixes = Math.abs(carried[0]) < Token.Least;
    const wrote = mixes ? found !== carried || carried[0] !== foundNumber : this.assign(found);
    this.held = access(holder, key, mixes && wrote);
    this.heldNumber = carried[0];
    this.unwritten = false;
    return wrote;
  }

  /** Deals with what has been written so far. From now on, changes are not adopted if `track` is given. */
  shield(track: Track | undefined): void {
    try {
      if (this.destroyed) return;
      const found = this.access(this.holder, this.key, false);
      if (found !== this.held || !Object.is(carried[0], this.heldNumber)) this.takeIn(found);
    } catch (error) {
      this.scheduler.skip(this, error);
    } finally {
      this.shieldedBy = track;
    }
  }

  // The rarer ways are kept apart, since a number that may go into a map or an array is boxed beforehand.

  private takeIn(found: unknown): void {
    // A track that is stopped in its onUpdate leaves without lifting its shield.
    const shielded = this.shieldedBy && this.tracks.has(this.shieldedBy);
    if (!shielded && !this.adoptFound(found)) return;
    this.held = found;
    this.heldNumber = carried[0];
  }

  private adoptFound(found: unknown): boolean {
    const value = found === carried ? carried[0] : found;
    const token = encode(value);
    if (!this.adopt([token])) return false;
    this.define(token, value);
    // Another writer may bring a new token in every frame.
    this.sweep();
    this.unwritten = false;
    return true;
  }

  /** Writes what the carried token stands for, unless that is what was found. */
  private assign(found: unknown): boolean {
    const value = this.meanings?.get(carried[0]);
    if (value === found || !this.meanings?.has(carried[0])) return false;
    this.holder[this.key] = value;
    return true;
  }

  override sweep(): void {
    const { meanings } = this;
    if (!meanings || meanings.size < this.pruneAt) return;
    for (const token of meanings.keys())
      if (!valueCore().holdsToken(this.slot([token]))) meanings.delete(token);
    this.pruneAt = 2 * meanings.size + 8;
  }
}

const unshielded = /* @__PURE__ */ new WeakSet<Track>();

/** For a track that only assigns. What its play's onUpdate writes is a change like any other. */
export function leaveUnshielded(track: Track): void {
  unshielded.add(track);
}

/** What a play's own onUpdate writes to the numbers that it blends, such as their rounding, is shown but not adopted. */
export function shieldNumbers(track: Track, inside: boolean): void {
  if (unshielded.has(track)) return;
  const outputs = track.outputs as readonly PropertyOutput[];
  for (let index = 0; index < outputs.length; index++) outputs[index].shield(inside ? track : undefined);
}

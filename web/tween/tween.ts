// Tweens and groups as in Tween.js 25.
import { BaseTween, type UnknownProps } from './base.js';
import { now } from './clock.js';
import type { Loose } from './fields.js';
import { GroupUpdater } from './group-updater.js';
import { noteFirstUpdate, recountStray } from './strays.js';

let autoStartOnUpdate = false;
let sharedGroup: Group | undefined;

/** The group behind `add`, `update` and the other plain functions. */
export function mainGroup(): Group {
  return (sharedGroup ??= new Group());
}

/** Moves the numbers of an object to the goals given to `to`, as it or its group is updated. */
export class Tween<T extends UnknownProps = Loose> extends BaseTween<T> {
  /**
   * Tween.js's own name, so that its tweens and groups can be mixed with these.
   * @internal
   */
  get _group(): Group | undefined {
    return this._player().group;
  }

  /** @internal */
  set _group(group: Group | undefined) {
    this._player().group = group;
    recountStray(this._player());
  }

  /** @internal */
  override _setActive(active: boolean): void {
    recountStray(this._player(), active);
  }

  // Accessors, since a static field would keep bundlers from dropping the class.
  /** Whether `update` starts a tween that is not playing. */
  static get autoStartOnUpdate(): boolean {
    return autoStartOnUpdate;
  }

  /** Changes that for every tween. */
  static set autoStartOnUpdate(value: boolean) {
    autoStartOnUpdate = value;
  }

  /** `true` stands for the group that the plain `update` function drives. */
  constructor(object: T, group?: Group | true) {
    super(object);
    if (group === true) mainGroup().add(this);
    else if (typeof group === 'object') group?.add(this);
  }

  /** Moves the tween to `group`. */
  group(group?: Group): this {
    if (group) group.add(this);
    else console.warn('tweenwarp: tween.group() needs a group to join');
    return this;
  }

  /** Takes the tween out of its group. */
  remove(): this {
    this._group?.remove(this);
    return this;
  }

  override end(): this {
    noteFirstUpdate(this._player());
    return super.end();
  }

  /** Brings the object to `time`. Returns whether the tween is playing still. */
  update(time: number = now(), autoStart: boolean = autoStartOnUpdate): boolean {
    const player = this._player();
    if (!player.everUpdated) noteFirstUpdate(player);
    if (player.paused) return true;
    if (!player.playing) {
      if (!autoStart) return false;
      this.start(time, true);
    }
    return player.update(time);
  }
}

// A pure call, since a bare property read would keep bundlers from dropping the class.
const plainUpdate = /* @__PURE__ */ (({ prototype }) => prototype.update)(Tween);

/** Tweens that are updated together, in the order of their creation. */
export class Group {
  /**
   * All its state, behind a function as a tween's is.
   * @internal
   */
  readonly _updater: () => GroupUpdater;

  /** Makes a group of these tweens. */
  constructor(...tweens: Tween[]) {
    const updater = new GroupUpdater(plainUpdate, (tween) => this.remove(tween));
    this._updater = () => updater;
    this.add(...tweens);
  }

  /** The tweens in the group. */
  getAll(): Tween[] {
    return this._updater().tweens();
  }

  /** Empties the group. */
  removeAll(): void {
    this._updater().clear();
  }

  /** Has the group update these tweens. A tween leaves the group it was in. */
  add(...tweens: Tween[]): void {
    for (const tween of tweens) {
      tween._group?.remove(tween);
      tween._group = this;
      this._updater().add(tween);
    }
  }

  /** Takes tweens out of the group. */
  remove(...tweens: Tween[]): void {
    for (const tween of tweens) {
      tween._group = undefined;
      this._updater().remove(tween);
    }
  }

  /** Whether none of its tweens is playing. */
  allStopped(): boolean {
    return !this._updater().isAnyPlaying();
  }

  /** Called, with the group's tweens, when one completes and leaves none playing. */
  onComplete(callback?: (tweens: Tween[]) => void): this {
    this._updater().onComplete = callback;
    return this;
  }

  /** With `preserve` false, idle tweens are started and those that complete are removed. */
  update(time: number = now(), preserve = true): void {
    this._updater().update(time, preserve);
  }
}

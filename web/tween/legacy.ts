// Tweens and groups as in Tween.js 23.1, which three.js ships.
import { BaseTween, type UnknownProps } from './base.js';
import { now } from './clock.js';
import type { Loose } from './fields.js';
import { GroupUpdater } from './group-updater.js';

/** Moves the numbers of an object to the goals given to `to`. It is in its group while it plays. */
export class Tween<T extends UnknownProps = Loose> extends BaseTween<T> {
  /**
   * Tween.js's own name, so that its tweens and groups can be mixed with these.
   * @internal
   */
  get _group(): Group | false {
    return this._player().group;
  }

  /** @internal */
  set _group(group: Group | false) {
    this._player().group = group;
  }

  /** `false` stands for no group. */
  constructor(object: T, group: Group | false = mainGroup) {
    super(object);
    this._group = group;
  }

  /** @internal */
  override _setActive(active: boolean): void {
    if (!this._group) return;
    if (active) this._group.add(this);
    else this._group.remove(this);
  }

  /** The group to join at the next start. */
  group(group: Group = mainGroup): this {
    this._group = group;
    return this;
  }

  /**
   * Brings the object to `time`, and returns whether there is more to play. Before its end, a tween that is not
   * playing is started afresh or, without `autoStart`, scrubbed.
   */
  update(time: number = now(), autoStart = true): boolean {
    const player = this._player();
    if (player.paused) return true;
    if (player.playing) return player.update(time);
    if (autoStart) {
      if (player.cutShort || time > player.endOf(player.ended)) return false;
      this.start(time, true);
    } else if (time > player.endOf(player.repeats) && (!player.completed || player.isAtEnd())) {
      return false;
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

  /** Makes an empty group. */
  constructor() {
    const updater: GroupUpdater = new GroupUpdater(plainUpdate, (tween) => updater.remove(tween), true);
    this._updater = () => updater;
  }

  /** The tweens in the group. */
  getAll(): Tween<UnknownProps>[] {
    return this._updater().tweens();
  }

  /** Empties the group. */
  removeAll(): void {
    this._updater().clear();
  }

  /** Has the group update a tween. */
  add(tween: Tween): void {
    this._updater().add(tween);
  }

  /** Takes a tween out of the group. */
  remove(tween: Tween): void {
    this._updater().remove(tween);
  }

  /** Returns false if the group was empty. With `preserve`, finished tweens stay, and can be scrubbed. */
  update(time: number = now(), preserve = false): boolean {
    if (!this._updater().size) return false;
    this._updater().update(time, preserve);
    return true;
  }
}

export const mainGroup = /* @__PURE__ */ new Group();

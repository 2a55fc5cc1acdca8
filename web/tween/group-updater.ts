// The members of a group, and their update: one call into the core, then each tween in turn.
import type { Loose } from './fields.js';
import { ResultField } from './generated.js';
import { MemberList, inCreationOrder } from './member-list.js';
import { write } from './field-layout.js';
import { type GroupListener, Player, ownPlayerOf } from './player.js';
import { VALUES_OFFSET } from './record.js';
import { store } from './stores.js';
import { type GroupEntry, Table } from './table.js';

/** Tweens that keep starting one another within an update get this many rounds, and go on in the next. */
const MOST_ROUNDS = 1_000_000;

let updates = 0;

/** Anything with `getId` and `update` can be a member, such as a tween of Tween.js itself. */
function playerOf(tween: Loose): Player {
  return ownPlayerOf(tween) ?? Object.assign(new Player(tween, undefined), { id: tween.getId() });
}

export class GroupUpdater implements GroupListener {
  onComplete: ((tweens: Loose[]) => void) | undefined = undefined;
  private readonly members = new MemberList();
  private readonly table = new Table();
  /** The number and the time of the update under way. 0 is none. */
  private current = 0;
  private time = 0;
  /** Those due for another round of that update. */
  private latecomers: Set<Player> | undefined = undefined;
  /** Those that have completed since `onComplete` last ran. */
  private finishers: Set<Player> | undefined = undefined;
  private justFinished = false;

  constructor(
    /** `update` as the library defines it. */
    private readonly plainUpdate: unknown,
    /** Takes out a tween that has ended. */
    private readonly evict: (tween: Loose) => void,
    /** Whether `plainUpdate` has work to do for a tween that is not playing, and is not to be started. */
    private readonly scrubs = false,
  ) {}

  get size(): number {
    return this.members.players.size;
  }

  isAnyPlaying(): boolean {
    return this.members.isAnyPlaying();
  }

  tweens(): Loose[] {
    return inCreationOrder(this.members.players.values()).map(({ tween }) => tween);
  }

  add(tween: Loose): void {
    const player = playerOf(tween);
    if (!this.members.has(player)) this.members.add(player);
    player.plainUpdate = this.plainUpdate;
    player.awaitsTurn = false;
    if (this.current) (this.latecomers ??= new Set()).add(player);
  }

  remove(tween: Loose): void {
    const player = this.members.players.get(tween.getId());
    if (!player) return;
    this.members.remove(player);
    this.latecomers?.delete(player);
  }

  clear(): void {
    for (const player of this.members.players.values()) this.members.remove(player);
  }

  /** Unless they are to be preserved, idle tweens are given the chance to start and those that end are evicted. */
  update(time: number, preserve: boolean): void {
    const { current: outer, time: outerTime } = this;
    this.current = ++updates;
    this.time = time;
    this.latecomers = undefined;
    try {
      // An update from within a callback must leave the table to the one that is reading it.
      if (outer) this.latecomers = new Set(this.members.players.values());
      else this.updateEntries(time, preserve);
      for (let round = 0; this.latecomers && round < MOST_ROUNDS; round++) {
        const players = inCreationOrder(this.latecomers);
        this.latecomers = undefined;
        for (const player of players) this.visit(player, time, preserve);
      }
    } finally {
      this.current = outer;
      this.time = outerTime;
      this.latecomers = undefined;
    }
    this.reportCompletion();
  }

  private updateEntries(time: number, preserve: boolean): void {
    const entries = this.members.currentEntries();
    const skipsIdle = preserve && !this.scrubs;
    const results = this.table.evaluate(time);
    let rowless: GroupEntry<Player>[] | undefined;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      const { at } = entry;
      const mark = results[at + ResultField.Mark];
      let steady = mark === entry.steadyMark;
      if (!steady && mark >= 0 && mark < entry.silentUntil) {
        // Another run has begun, and nobody is listening.
        entry.steadyMark = mark | 0;
        steady = true;
      }
      if (steady) {
        if (entry.places) store(entry.object, entry.places, results, at + VALUES_OFFSET);
        else write(entry.object, entry.root!, results, at + VALUES_OFFSET);
        entry.onUpdate?.call(entry.tween, entry.object, results[at + ResultField.Elapsed]);
        continue;
      }
      const player = entry.owner;
      if (entry.table) {
        if (!player.step(time, results, at) && !preserve) this.evict(player.tween);
      } else if (player.playing || !skipsIdle || !player.isPlain()) {
        this.visit(player, time, preserve);
        // Only a tween that outlives an update is worth a row, and only in company.
        if (entries.length > 1 && player.wantsRow()) (rowless ??= []).push(entry);
      }
    }
    // Callbacks may have changed them since.
    this.table.tidy(
      entries,
      rowless?.filter(({ owner }) => owner.wantsRow() && this.members.has(owner)),
    );
  }

  private visit(player: Player, time: number, preserve: boolean): void {
    if (!this.members.has(player)) return;
    if (player.awaitsTurn) this.latecomers?.delete(player);
    player.awaitsTurn = false;
    if (player.tween.update(time, !preserve) === false && !preserve) this.evict(player.tween);
  }

  /** Starts `player` by calling `start`, and sees that an update under way reaches it. */
  handOver(player: Player, start: () => void): void {
    const { origin, playing } = player;
    start();
    if (!this.current || playing) return;
    // A loop that takes no time, or has no end to catch up with, would go round for ever.
    if (player.completedIn === this.current && !(player.origin > origin && this.time < Infinity)) {
      this.latecomers?.delete(player);
    } else if (!this.latecomers?.has(player)) {
      // Its turn may be still to come in this round.
      player.awaitsTurn = true;
      (this.latecomers ??= new Set()).add(player);
    }
  }

  restarted(player: Player): void {
    this.latecomers?.delete(player);
  }

  completed(player: Player): void {
    player.completedIn = this.current;
    if (!this.onComplete) return;
    (this.finishers ??= new Set()).add(player);
    this.justFinished = true;
    this.reportCompletion();
  }

  private reportCompletion(): void {
    if (this.current || !this.justFinished) return;
    this.justFinished = false;
    if (this.isAnyPlaying()) return;
    const all = inCreationOrder(new Set([...this.finishers!, ...this.members.players.values()]));
    this.finishers = undefined;
    this.onComplete?.(all.map(({ tween }) => tween));
  }
}

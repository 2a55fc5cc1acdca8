// The members of a group, in the order of their creation.
import type { Player } from './player.js';
import { GroupEntry } from './table.js';

const byId = (a: { id: number }, b: { id: number }) => a.id - b.id;

export function inCreationOrder(players: Iterable<Player>): Player[] {
  return [...players].sort(byId);
}

export class MemberList {
  readonly players = new Map<number, Player>();
  /** The array is replaced, never edited, so an update can go on reading it. */
  private entries: GroupEntry<Player>[] = [];
  /** Those that have come or gone since the entries were given out. Undefined stands for all. */
  private changes: Set<Player> | undefined = undefined;
  /** The member that was last found playing, and the search that found it. */
  private lastPlaying: Player | undefined = undefined;
  private search: Iterator<Player> | undefined = undefined;

  has(player: Player): boolean {
    return this.players.get(player.id) === player;
  }

  add(player: Player): void {
    this.players.set(player.id, player);
    this.changes?.add(player);
  }

  remove(player: Player): void {
    this.players.delete(player.id);
    player.changed();
    if (player === this.lastPlaying) this.lastPlaying = undefined;
    if (!this.players.size) this.search = undefined;
    // So that a group does not hold on to many more tweens than it has.
    if (this.changes && this.changes.add(player).size > this.players.size) {
      this.changes = undefined;
      this.entries = [];
    }
  }

  /** Goes on round the members from where it last stopped, so that asking as each one ends is not quadratic. */
  isAnyPlaying(): boolean {
    if (this.lastPlaying?.tween.isPlaying()) return true;
    for (let left = this.players.size; left > 0; left--) {
      let next = this.search?.next();
      if (!next || next.done) {
        this.search = this.players.values();
        next = this.search.next();
      }
      this.lastPlaying = next.value;
      if (this.lastPlaying?.tween.isPlaying()) return true;
    }
    this.lastPlaying = this.search = undefined;
    return false;
  }

  /** Brings the entries up to date, without a look at the tweens that stay. */
  currentEntries(): GroupEntry<Player>[] {
    const { changes } = this;
    if (changes?.size === 0) return this.entries;
    const entries: GroupEntry<Player>[] = [];
    const former = this.entries;
    let next = 0;
    for (const player of inCreationOrder(changes ?? this.players.values())) {
      for (; former[next]?.id <= player.id; next++) {
        if (former[next].id < player.id) entries.push(former[next]);
      }
      if (!this.has(player)) continue;
      player.changed();
      entries.push(new GroupEntry(player.id, player));
    }
    this.changes = new Set();
    return (this.entries = entries.concat(former.slice(next)));
  }
}

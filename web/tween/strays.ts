// Code written for Tween.js 23 expects a started tween to join the global group. On the main entry it joins none
// and stands still, with no error. This notices, and says what to do.

/** About a second of frames. */
const EMPTY_UPDATES_BEFORE_WARNING = 60;

/** A stray is a tween that runs, belongs to no group, and has never been updated. */
export interface MaybeStray {
  readonly playing: boolean;
  readonly paused: boolean;
  readonly group: unknown;
  everUpdated: boolean;
  countedAsStray: boolean;
}

let strays = 0;
let emptyUpdates = 0;
let warned = false;

/** To be called whenever the answer may have changed. */
export function recountStray(tween: MaybeStray, runs = tween.playing && !tween.paused): void {
  const isStray = runs && !tween.group && !tween.everUpdated;
  strays += Number(isStray) - Number(tween.countedAsStray);
  tween.countedAsStray = isStray;
}

export function noteFirstUpdate(tween: MaybeStray): void {
  const wasStray = tween.countedAsStray;
  tween.everUpdated = true;
  recountStray(tween);
  // An app that updates its tweens one by one is at no fault.
  if (wasStray && !strays) emptyUpdates = 0;
}

/** The global group was updated while it was empty. */
export function noteEmptyUpdate(): void {
  if (warned || !strays || ++emptyUpdates < EMPTY_UPDATES_BEFORE_WARNING) return;
  warned = true;
  console.warn(
    'tweenwarp: update() finds the global group empty, while started tweens belong to no group and stand still. ' +
      "For code written for Tween.js 23 or earlier, import from 'tweenwarp/legacy'; " +
      'or else make each tween with new Tween(object, true).',
  );
}

import type { Motion, Playback } from '../timeline/index.js';
import { Tier } from '../timeline/generated.js';
import { Holds } from '../timeline/motion/node.js';
import type { PlaybackHandle } from '../timeline/playback/playback-handle.js';

/** Ends a play of `motion` so that it leaves nothing half done that the next play would not put right. */
export function retire(playback: Playback, motion: Motion): void {
  const { tracks } = (playback as PlaybackHandle).playState();
  const isOverlay = tracks.length > 0 && tracks.every(({ tier }) => tier !== Tier.Base);
  const holdsFrom = (motion.node().holds & Holds.From) !== 0;
  // An endless play has no end, but an entrance ends as if undone.
  if (isOverlay || (holdsFrom && playback.duration === Infinity)) return playback.cancel();
  if (holdsFrom) playback.finish();
  playback.stop();
}

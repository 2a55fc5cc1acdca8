import TWEEN, { Animator, Grid, type Playback, Tween, curves, rotate, sequence, warps } from 'tweenwarp';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { Tween as OldTween, update } from 'tweenwarp/legacy';

const animator = new Animator();
const turn = rotate(1, { duration: 500, ease: curves.cubic.out });
export const playback: Playback = animator.play(new Float32Array(16), sequence([turn, turn]));
animator.play(new Grid({ width: 1, height: 1, columns: 2, rows: 2 }), warps.liquid());
new Tween({ x: 0 }).easing(TWEEN.Easing.Cubic.In).onUpdate(({ x }) => x.toFixed());
new OldTween({ x: 0 }).start();
export const busy: boolean = update();
animator.play(new Float32Array(16), parseMotion(motionToJSON(turn)));

// @ts-expect-error: a misspelt option
rotate(1, { duraton: 500 });
// @ts-expect-error: a key that the object lacks
new Tween({ x: 0 }).onUpdate(({ y }) => y);

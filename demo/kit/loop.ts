// The controls of a scene that loops: a count, a scrub bar, a switch for each sequence, and the update time.
import { Animator, type Playback, valuesTo } from 'tweenwarp';
import type { Stage } from './scene.js';

/** An endless play, and what its switch eases: `speed` halts it where it is, and `weight` takes its effect away. */
export type Switched = readonly [play: Playback, dial: 'speed' | 'weight'];

export interface Loop {
  /** What is counted. */
  noun: string;
  usual: number;
  most: number;
  /** The milliseconds after which every sequence is back where it was. No stagger is longer. */
  period: number;
  /** Makes `count` things and plays endless sequences on them, each under its switch's label. */
  start(animator: Animator, count: number): Record<string, Switched>;
  draw(): void;
}

const switching = { duration: 800, ease: 'sine.inOut' };

export function runLoop(stage: Stage, { noun, usual, most, period, start, draw }: Loop): void {
  const { controls } = stage;
  const animator = new Animator();
  // The switches have a clock of their own, which runs on while the bar is held.
  const dials = new Animator();
  const measure = controls.meter('Update', 'var(--accent)');
  const count = stage.count(usual, most);
  let plays = start(animator, count);
  let time = 0;
  // The second lap, when even the most staggered have set off.
  const seek = (play: Playback, ms: number) => play.seek(period + (ms % period));
  for (const [play] of Object.values(plays)) seek(play, 0);

  controls.count(noun, count, most, (fresh) => {
    const times = Object.values(plays).map(([play]) => play.time);
    dials.stop();
    animator.cancel();
    plays = start(animator, fresh);
    Object.values(plays).forEach(([play, dial], index) => {
      seek(play, times[index])[dial] = +switches[index].value;
    });
  });
  const bar = controls.scrubBar('Time', period, (ms) => {
    for (const [play] of Object.values(plays)) seek(play, play.time + play.speed * (ms - time));
    time = ms;
  });
  const switches = Object.keys(plays).map((name) =>
    controls.switch(name, true, (on) => {
      const [play, dial] = plays[name];
      stage.respond(dials.play(play, valuesTo({ [dial]: +on }, switching), { overwrite: 'auto' }));
    }),
  );

  stage.onLeave(() => {
    dials.stop();
    animator.stop();
  });
  stage.onFrame((_, step) => {
    dials.advance(step);
    if (step && !bar.held) {
      measure(() => animator.advance(step));
      bar.value = time = (time + step) % period;
    } else animator.advance(0);
    draw();
  });
}

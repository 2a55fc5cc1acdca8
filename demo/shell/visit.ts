// One run of one scene: its canvas, its frame loop and its clean-up.
import type { Playback } from 'tweenwarp';
import { Controls } from '../kit/controls.js';
import { element } from '../kit/dom.js';
import type { Stage } from '../kit/scene.js';
import { listing } from './listing.js';
import { page } from './page.js';

/** Finer than this costs much and shows little. */
const highestPixelRatio = 2;
/** Well within what any WebGL2 device can draw. */
const longestSide = 4096;
/** After a stall or a hidden tab, the scene carries on from where it was. */
const longestStep = 250;
const inputEvents = [
  'input',
  'change',
  'click',
  'keydown',
  'wheel',
  'pointerdown',
  'pointermove',
  'pointerout',
];

export class Visit implements Stage {
  readonly canvas: HTMLCanvasElement;
  readonly controls = new Controls(page.controls, page.readouts);
  pixelRatio = 1;
  private readonly life = new AbortController();
  private readonly drawers: Parameters<Stage['onFrame']>[0][] = [];
  private readonly resizers: Parameters<Stage['onResize']>[0][] = [];
  private readonly cleanUps: (() => void)[] = [];
  private readonly firstSource = page.code.firstChild;
  private stale = true;

  constructor(
    description: string,
    private readonly clock: { readonly paused: boolean },
  ) {
    this.canvas = element('canvas', { role: 'img', ariaLabel: description });
    page.view.prepend(this.canvas);
    this.fitCanvas();
    for (const type of inputEvents) {
      page.scene.addEventListener(type, () => this.redraw(), { signal: this.signal, passive: true });
    }
  }

  get signal(): AbortSignal {
    return this.life.signal;
  }

  get paused(): boolean {
    return this.clock.paused;
  }

  respond(play: Playback): void {
    if (this.paused && play.state === 'playing') play.finish();
  }

  count(usual: number, most = usual): number {
    const asked = Math.floor(Number(new URLSearchParams(location.search).get('count')));
    return asked >= 1 ? Math.min(asked, most) : usual;
  }

  onFrame(draw: (time: number, step: number) => void): void {
    this.drawers.push(draw);
  }

  onResize(resized: (width: number, height: number) => void): void {
    this.resizers.push(resized);
    resized(this.canvas.width, this.canvas.height);
  }

  onLeave(cleanUp: () => void): void {
    if (this.signal.aborted) cleanUp();
    else this.cleanUps.unshift(cleanUp);
  }

  redraw(): void {
    this.stale = true;
  }

  aside(figure: HTMLElement): void {
    page.code.insertBefore(figure, this.firstSource);
    this.onLeave(() => figure.remove());
  }

  listing(caption: string): (text: string) => void {
    const { figure, show } = listing(caption);
    figure.className = 'generated';
    this.aside(figure);
    return show;
  }

  /** Draws frames until the scene is left or throws. */
  run(onError: (error: unknown) => void): void {
    let time = 0;
    let last: number | undefined;
    const frame = (now: number) => {
      if (this.signal.aborted) return;
      requestAnimationFrame(frame);
      const step = this.paused ? 0 : Math.min(now - (last ?? now), longestStep);
      last = now;
      time += step;
      try {
        this.fitCanvas();
        if (this.paused && !this.stale) return;
        this.stale = false;
        for (const draw of this.drawers) draw(time, step);
      } catch (error) {
        onError(error);
      }
    };
    requestAnimationFrame(frame);
  }

  leave(): void {
    this.life.abort();
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    this.canvas.remove();
    page.controls.replaceChildren();
    page.readouts.replaceChildren();
  }

  /** Asked every frame, since no one event tells of both the layout and the screen's density. */
  private fitCanvas(): void {
    const { canvas } = this;
    const { clientWidth, clientHeight } = canvas;
    const ratio = Math.min(
      devicePixelRatio,
      highestPixelRatio,
      longestSide / Math.max(clientWidth, clientHeight),
    );
    const width = Math.max(Math.round(clientWidth * ratio), 1);
    const height = Math.max(Math.round(clientHeight * ratio), 1);
    if (width === canvas.width && height === canvas.height && ratio === this.pixelRatio) return;
    Object.assign(canvas, { width, height });
    this.pixelRatio = ratio;
    for (const resized of this.resizers) resized(width, height);
    this.redraw();
  }
}

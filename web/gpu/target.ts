import { INNER } from '../timeline/extend.js';
import type { Mirror } from './mirror.js';
import { DISPOSED, NOTHING_YET } from './reasons.js';

/** Instances as a target, computed on the GPU where they can be. */
export interface GpuTarget {
  /** The number of instances that a play drives. */
  readonly count: number;
  /** Where their poses and colours were computed, as of the last update that wrote any. */
  readonly mode: 'gpu' | 'cpu';
  /** A sentence that says why `mode` is `'cpu'`, while it is. */
  readonly reason: string | undefined;
  /** Brings the arrays on the CPU up to date. Call it before you read or write them directly. */
  sync(): void;
  /** Frees what it has on the GPU. What is playing plays on, in the core. */
  dispose(): void;
}

/** What lies behind a GpuTarget. */
export interface Backing {
  /** What the timeline plays on. */
  readonly target: object;
  readonly count: number;
  readonly mirrors: readonly Mirror[];
  /** Takes the mirrors off the target, once they have withdrawn. */
  detach(): void;
}

/** What users hold. As with `instances(mesh)`, its state lies behind a function, out of the reach of proxies. */
export class GpuHandle<Own extends Backing = Backing> implements GpuTarget {
  readonly [INNER]: () => object;
  protected readonly state: () => { readonly backing: Own; disposed: boolean };

  constructor(backing: Own) {
    const state = { backing, disposed: false };
    this.state = () => state;
    this[INNER] = () => backing.target;
  }

  get count(): number {
    return this.state().backing.count;
  }

  get mode(): 'gpu' | 'cpu' {
    return this.reason ? 'cpu' : 'gpu';
  }

  get reason(): string | undefined {
    const { backing, disposed } = this.state();
    if (disposed) return DISPOSED;
    const written = backing.mirrors
      .filter(({ lastWrite }) => lastWrite)
      .sort((a, b) => b.lastWrite - a.lastWrite);
    const busy = written.filter((mirror) => mirror.busy);
    if (busy.length) return busy.find(({ reason }) => reason)?.reason;
    return written.length ? written[0].reason : NOTHING_YET;
  }

  sync(): void {
    for (const mirror of this.state().backing.mirrors) mirror.sync();
  }

  dispose(): void {
    const state = this.state();
    if (state.disposed) return;
    state.disposed = true;
    for (const mirror of state.backing.mirrors) mirror.withdraw();
    state.backing.detach();
  }
}

/** By its shape, so that a context from another frame, or wrapped by a debugger, counts too. */
export function isWebGL2(gl: unknown): gl is WebGL2RenderingContext {
  return typeof (gl as Partial<WebGL2RenderingContext> | undefined)?.beginTransformFeedback === 'function';
}

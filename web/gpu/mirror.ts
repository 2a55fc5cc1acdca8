// Keeps the GPU in step with the core's stacks for one array. The blocks that share the commonest plan are on the GPU,
// and their stacks and their part of the array fall behind until something needs them. The core computes the others.
import type { Handle } from '../runtime/handles.js';
import { BLOCK_LANES, type Offload } from '../timeline/extend.js';
import { type Block, commonest, isEmpty, neighbours, runsOf } from './block.js';
import { ClockWatch } from './clock-watch.js';
import type { CoreBlocks } from './core-blocks.js';
import type { Destination } from './destination.js';
import { Device } from './device.js';
import { writeShader } from './glsl/shader.js';
import { Pass, type Run, fits } from './pass.js';
import {
  type BlockPlan,
  packBlocks,
  planBlock,
  plannedLanes,
  plannedSignature,
  readFrame,
  readPlan,
} from './plan.js';
import {
  CLOCK_CHANGED,
  CONTEXT_LOST,
  NO_INSTANCES,
  ONLY,
  TOO_MANY_NUMBERS,
  UNKNOWN_STEP,
  reasonFor,
} from './reasons.js';

export class Mirror implements Offload {
  /** Why the core did the last write, if it did. */
  reason: string | undefined = undefined;
  /** When it was last asked to write, among all mirrors; 0 for never. */
  lastWrite = 0;
  private static writes = 0;

  private readonly blocks = new Map<number, Block>();
  /** Those whose stacks may have changed since they were planned. */
  private readonly touched = new Set<Block>();
  /** Those whose part of the array others have written, which the core leaves as it is until they next move. */
  private readonly edited = new Set<Block>();
  /** A block with the commonest plan, from which the frame is read. */
  private model: Block | undefined = undefined;
  private device: Device | undefined = undefined;
  /** For the model's plan: the pass, or why there can be none. */
  private pass: Pass | string | undefined = undefined;
  private passSignature = 0;
  /** What the pass draws, and the neighbouring blocks that the core computes meanwhile. None until they are sorted. */
  private shares: { readonly gpu: Run[]; readonly core: number[][] } | undefined = undefined;
  private anyOnGpu = false;
  private draws = 0;
  /** The answer of `takes`, until the `flush` that ends the write. */
  private taken: boolean | undefined = undefined;
  private frameChanged = false;
  private readonly clocks = new ClockWatch(() => this.touch(this.sorted().map(({ index }) => index)));

  constructor(
    private readonly core: CoreBlocks,
    private readonly destination: Destination,
  ) {
    this.touch(core.indexes());
  }

  /** Whether anything is playing on its array. */
  get busy(): boolean {
    return this.blocks.size > 0 && !(this.model && isEmpty(this.model));
  }

  touch(indexes: readonly number[]): void {
    const blocks = indexes.map((index) => {
      let block = this.blocks.get(index);
      block ??= { index, signature: 0, lanes: 0, loaded: false, onGpu: false, synced: 0 };
      this.blocks.set(index, block);
      this.touched.add(block);
      this.edited.delete(block);
      return block;
    });
    this.catchUp(blocks);
  }

  close(index: number): void {
    const block = this.blocks.get(index);
    if (!block) return;
    if (block.onGpu) this.handBack([block]);
    this.blocks.delete(index);
    this.touched.delete(block);
    this.edited.delete(block);
    if (block === this.model) this.model = undefined;
    this.shares = undefined;
    if (this.blocks.size) return;
    this.dropPass();
    this.leaveGpu();
  }

  takes(): boolean {
    if (this.taken !== undefined) return this.taken;
    this.lastWrite = ++Mirror.writes;
    this.reason = this.prepare();
    return (this.taken = !this.reason || this.anyOnGpu);
  }

  flush(): boolean {
    const { taken, pass } = this;
    this.taken = undefined;
    this.clocks.changed = false;
    if (!taken) return false;
    if (this.reason || !(pass instanceof Pass)) {
      this.handBackAll();
      return true;
    }
    const moved = this.frameChanged || !this.shares;
    const { gpu, core } = (this.shares ??= this.share(pass));
    let wrote = moved;
    for (let at = 0; at < core.length; at++) {
      if (!this.core.evaluate(core[at])) continue;
      this.upload(core[at]);
      wrote = true;
    }
    if (moved) {
      this.draws++;
      this.draw(pass, gpu);
      if (this.edited.size) this.keepEdits();
    }
    if (!wrote) return false;
    this.destination.moved?.();
    if (this.playsEnd()) {
      this.sync();
      this.destination.returned?.();
    }
    return true;
  }

  /** Brings the array up to date. */
  sync(): void {
    if (this.anyOnGpu) this.catchUp(this.sorted());
  }

  /** The same for just the block that holds this instance. */
  syncInstance(instance: number): void {
    const block = this.blocks.get(Math.floor(instance / BLOCK_LANES));
    if (block && this.isBehind(block)) this.catchUp([block]);
  }

  /** Others are about to write this instance in the array. */
  beforeEdit(instance: number): void {
    this.syncInstance(instance);
    const block = this.blocks.get(Math.floor(instance / BLOCK_LANES));
    if (block?.onGpu) this.edited.add(block);
  }

  /** The buffer has been filled from the array, so what is behind there must be written again. */
  repair(): void {
    const { pass } = this;
    if (!this.anyOnGpu) return;
    if (!(pass instanceof Pass) || this.device?.lost) return this.handBackAll();
    const behind = this.sorted().filter(this.isBehind, this);
    if (behind.length) this.draw(pass, runsOf(behind));
  }

  /** Leaves all to the core until the next write, and frees what it has on the GPU. */
  withdraw(): void {
    if (this.anyOnGpu) this.handBackAll();
    this.dropPass();
    this.device?.leave();
    this.device = undefined;
  }

  /** Gets ready to draw this frame, or returns the reason why it cannot. */
  private prepare(): string | undefined {
    const { gl } = this.destination;
    const refusal = this.destination.obstacle();
    if (refusal || !gl) return refusal;
    if (gl.isContextLost()) return CONTEXT_LOST;
    if (this.clocks.changed) return CLOCK_CHANGED;
    if (this.device?.lost) this.withdraw();
    const device = (this.device ??= Device.join(gl));

    // Time alone can change a plan, as when a track has been cancelled.
    if (this.model && !this.touched.has(this.model) && this.plan(this.model) !== this.model.signature)
      for (const block of this.blocks.values()) this.touched.add(block);
    if (this.touched.size || !this.model) this.survey();
    if (!this.model) return NO_INSTANCES;
    const { signature } = this.model;
    if (signature < 0) return reasonFor(-signature);
    if (!this.shares && this.playsOnlyOnSome()) return ONLY;
    if (!this.shares) this.choosePass(device);
    const pass = this.pass as Pass | string;
    if (typeof pass === 'string') return pass;
    const obstacle = pass.program.obstacle();
    if (!obstacle) this.frameChanged = readFrame(pass.frame);
    return obstacle;
  }

  private plan({ index }: Block): number {
    const { core } = this;
    planBlock(core.stackOf(index) as Handle<'Stack'>, core.kind, core.outputOf(index).scheduler.now);
    return plannedSignature();
  }

  /** Plans the blocks that have been touched, and then the model, so that its plan is at hand. */
  private survey(): void {
    for (const block of this.touched) {
      this.touched.delete(block);
      // A block that could not be opened has no stack.
      if (!this.core.stackOf(block.index)) {
        this.blocks.delete(block.index);
        continue;
      }
      block.signature = this.plan(block);
      block.lanes = plannedLanes();
      block.loaded = false;
    }
    this.shares = undefined;
    this.model = this.blocks.size ? commonest([...this.blocks.values()]) : undefined;
    if (this.model) this.plan(this.model);
  }

  /** A hover on a mesh at rest may happen to fill its lanes, but is not worth a pass. */
  private playsOnlyOnSome(): boolean {
    return !this.core.outputOf((this.model as Block).index).tracks.find(({ selection }) => !selection.only);
  }

  private choosePass(device: Device): void {
    const { pass } = this;
    const { signature } = this.model as Block;
    if (pass && signature === this.passSignature) return;
    const plan = readPlan();
    const shader = writeShader(plan, this.core.writer);
    let blockCount = 0;
    for (const index of this.blocks.keys()) blockCount = Math.max(blockCount, index + 1);
    this.dropPass();
    this.passSignature = signature;
    if (!shader) this.pass = UNKNOWN_STEP;
    else if (!fits(device, plan, shader, blockCount)) this.pass = TOO_MANY_NUMBERS;
    else this.pass = new Pass(device, plan, shader, blockCount);
  }

  private dropPass(): void {
    if (this.pass instanceof Pass) this.pass.delete();
    this.pass = this.shares = undefined;
    for (const block of this.blocks.values()) block.loaded = false;
  }

  /** Sorts the blocks between the pass and the core, and moves those that are on the wrong side. */
  private share(pass: Pass): NonNullable<Mirror['shares']> {
    const all = this.sorted();
    const suits = ({ index, signature }: Block) =>
      signature === this.passSignature && index < pass.blockCount;
    const [gpu, others] = [all.filter(suits), all.filter((block) => !suits(block))];
    this.handBack(others.filter(({ onGpu }) => onGpu));
    this.load(
      pass,
      gpu.filter(({ loaded }) => !loaded),
    );
    for (const block of gpu) block.loaded = block.onGpu = true;
    this.anyOnGpu = true;
    this.watchClocks(pass.plan);
    return { gpu: runsOf(gpu), core: neighbours(others) };
  }

  private load(pass: Pass, blocks: readonly Block[]): void {
    if (!blocks.length) return;
    const { core } = this;
    const { now } = core.outputOf(blocks[0].index).scheduler;
    // The core takes the anchors that are due in a frame of its own.
    if (pass.plan.anchored) core.evaluate(blocks.map(({ index }) => index));
    pass.load((put) => {
      for (const indexes of neighbours(blocks, pass.blocksPerRow)) {
        const stacks = indexes.map((index) => core.stackOf(index) as Handle<'Stack'>);
        packBlocks(stacks, core.kind, now, pass.plan.wordCount, (words) => put(indexes[0], words));
      }
    });
  }

  private watchClocks({ anchored, layers }: BlockPlan): void {
    const tracks = anchored ? [...this.core.outputOf((this.model as Block).index).tracks] : [];
    this.clocks.watch(tracks.filter(({ id }) => layers.some(({ trackId }) => trackId === id)));
  }

  private draw(pass: Pass, runs: readonly Run[]): void {
    const { destination } = this;
    const buffer = destination.buffer();
    // Otherwise `repair` is called once there is one.
    if (buffer) pass.draw(runs, buffer, destination.capacity, 4 * destination.width);
  }

  /** Undoes the last draw in the edited blocks where nothing has moved. */
  private keepEdits(): void {
    for (const block of this.edited) {
      block.synced = this.draws;
      if (!block.onGpu || this.core.evaluate([block.index])) this.edited.delete(block);
      else this.upload([block.index]);
    }
  }

  /** The last plays end with this write. Their callbacks come before the blocks are closed, and `persist` keeps those open. */
  private playsEnd(): boolean {
    const { tracks, scheduler } = this.core.outputOf((this.model as Block).index);
    let any = false;
    for (const { ended, play } of tracks) {
      if (ended || play.clock.dueAt <= scheduler.now) any = true;
      else if (play.state !== 'finished') return false;
    }
    return any;
  }

  private isBehind({ onGpu, synced }: Block): boolean {
    return onGpu && synced !== this.draws;
  }

  private catchUp(blocks: readonly Block[]): void {
    const behind = blocks.filter(this.isBehind, this);
    for (const block of behind) block.synced = this.draws;
    if (behind.length) this.core.evaluate(behind.map(({ index }) => index));
  }

  /** Has the core write these blocks, into the array and the buffer. */
  private handBack(blocks: readonly Block[]): void {
    if (!blocks.length) return;
    for (const block of blocks) block.onGpu = false;
    this.core.evaluate(blocks.map(({ index }) => index));
    for (const indexes of neighbours(blocks)) this.upload(indexes);
  }

  private handBackAll(): void {
    this.shares = undefined;
    this.destination.moved?.();
    this.handBack(this.sorted());
    this.leaveGpu();
  }

  private leaveGpu(): void {
    if (this.anyOnGpu) this.destination.returned?.();
    this.anyOnGpu = false;
    this.clocks.watch([]);
  }

  private upload(indexes: readonly number[]): void {
    this.destination.upload(indexes[0] * BLOCK_LANES, (indexes[0] + indexes.length) * BLOCK_LANES);
  }

  private sorted(): Block[] {
    return [...this.blocks.values()].sort((a, b) => a.index - b.index);
  }
}

// One plan on the GPU: its program, and the textures that hold its numbers. It draws one point for each instance,
// with rasterising off, and transform feedback catches the results.
import { BLOCK_LANES } from '../timeline/extend.js';
import type { Device, Program } from './device.js';
import { Bindings, withTexture } from './gl-state.js';
import { type Shader, TABLE_WIDTH } from './glsl/shader.js';
import { type BlockPlan, VECTOR_WORDS } from './plan.js';

/** The uniforms other than the constants and the frame. */
const OTHER_UNIFORMS = 8;
/** A row of the instances' texture is uploaded in one piece, from this many texels of wasm memory at most. */
const WIDEST = 16_384;

/** The instances from `first` up to `end`. */
export interface Run {
  readonly first: number;
  end: number;
}

const texelsOf = ({ wordCount }: BlockPlan) => wordCount / VECTOR_WORDS;

const blocksPerRow = ({ mostTexels }: Device, plan: BlockPlan, blockCount: number) =>
  Math.min(Math.floor(Math.min(mostTexels, WIDEST) / (BLOCK_LANES * texelsOf(plan))), blockCount);

/** Whether the device can hold the numbers of so many blocks. */
export function fits(device: Device, plan: BlockPlan, shader: Shader, blockCount: number): boolean {
  return (
    shader.constants.length / VECTOR_WORDS + shader.entryCount + OTHER_UNIFORMS <= device.mostUniforms &&
    shader.table.length / TABLE_WIDTH <= device.mostTexels &&
    blocksPerRow(device, plan, blockCount) * device.mostTexels >= blockCount
  );
}

function newTexture(gl: WebGL2RenderingContext, format: GLenum, width: number, height: number): WebGLTexture {
  const texture = gl.createTexture();
  withTexture(gl, texture, () => {
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  });
  return texture;
}

export class Pass {
  readonly program: Program;
  readonly blocksPerRow: number;
  /** All that changes with time. */
  readonly frame: Int32Array;
  private readonly unsignedFrame: Uint32Array;
  private readonly instances: WebGLTexture;
  private readonly table: WebGLTexture;
  private readonly bindings: Bindings;

  /** It has room for the blocks below `blockCount`. */
  constructor(
    private readonly device: Device,
    readonly plan: BlockPlan,
    private readonly shader: Shader,
    readonly blockCount: number,
  ) {
    const { gl, vertexArray, feedback, unit } = device;
    this.program = device.acquire(shader);
    this.frame = new Int32Array(VECTOR_WORDS * shader.entryCount);
    this.unsignedFrame = new Uint32Array(this.frame.buffer);
    this.blocksPerRow = blocksPerRow(device, plan, blockCount);
    const width = this.blocksPerRow * BLOCK_LANES * texelsOf(plan);
    this.instances = newTexture(gl, gl.RGBA32UI, width, Math.ceil(blockCount / this.blocksPerRow));
    const rows = shader.table.length / TABLE_WIDTH;
    this.table = newTexture(gl, gl.R32F, TABLE_WIDTH, rows);
    withTexture(gl, this.table, () =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, gl.RED, gl.FLOAT, shader.table),
    );
    const textures = [this.instances, this.table];
    this.bindings = new Bindings(gl, this.program.handle, vertexArray, feedback, unit, textures);
  }

  /** `fill` hands `put` the words of neighbouring blocks that lie in one row, as often as it likes. */
  load(fill: (put: (firstBlock: number, words: Uint32Array) => void) => void): void {
    const { gl } = this.device;
    const put = (block: number, words: Uint32Array) => {
      const x = (block % this.blocksPerRow) * BLOCK_LANES * texelsOf(this.plan);
      const y = Math.floor(block / this.blocksPerRow);
      const width = words.length / VECTOR_WORDS;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    };
    withTexture(gl, this.instances, () => fill(put));
  }

  /** Writes these instances into a buffer that has `capacity` of them, each of so many `bytes`. */
  draw(runs: readonly Run[], buffer: WebGLBuffer, capacity: number, bytes: number): void {
    const { program, shader } = this;
    const { gl, unit } = this.device;
    const uniforms = program.uniforms as NonNullable<Program['uniforms']>;
    this.bindings.swap();
    if (program.loaded !== shader) {
      gl.uniform4fv(uniforms.constants, shader.constants);
      gl.uniform1i(uniforms.instances, unit);
      gl.uniform1i(uniforms.table, unit + 1);
      program.loaded = shader;
    }
    gl.uniform4uiv(uniforms.frame, this.unsignedFrame);
    for (let index = 0; index < runs.length; index++) {
      const { first, end } = runs[index];
      const count = Math.min(end, capacity) - first;
      if (count <= 0) break;
      gl.uniform3i(uniforms.placing, first, this.blocksPerRow * BLOCK_LANES, texelsOf(this.plan));
      gl.bindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer, first * bytes, count * bytes);
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, count);
      gl.endTransformFeedback();
    }
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    this.bindings.swap();
  }

  delete(): void {
    const { device } = this;
    if (device.lost) return;
    device.gl.deleteTexture(this.instances);
    device.gl.deleteTexture(this.table);
    device.release(this.program);
  }
}

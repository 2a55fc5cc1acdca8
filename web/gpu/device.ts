// What all the targets on one WebGL2 context share: its limits, and the programs, which are cached by their text.
import type { Shader } from './glsl/shader.js';
import { lossesOf } from './losses.js';
import { COMPILING } from './reasons.js';

/** So many programs are kept that nothing uses, for the plays to come. */
const MOST_UNUSED = 16;

const NO_FRAGMENTS = '#version 300 es\nvoid main() {}';

export class Program {
  readonly handle: WebGLProgram;
  users = 0;
  /** The shader whose constants it holds. */
  loaded: Shader | undefined = undefined;
  uniforms: Record<string, WebGLUniformLocation | null> | undefined = undefined;
  private failure: string | undefined = undefined;
  private readonly stages: WebGLShader[];

  constructor(
    private readonly device: Device,
    { text, varyings }: Shader,
  ) {
    const { gl } = device;
    this.handle = gl.createProgram();
    this.stages = [this.compile(gl.VERTEX_SHADER, text), this.compile(gl.FRAGMENT_SHADER, NO_FRAGMENTS)];
    gl.transformFeedbackVaryings(this.handle, varyings, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.handle);
  }

  /** Why it cannot be used yet. Where the browser can compile in the background, asking does not wait for that. */
  obstacle(): string | undefined {
    if (this.uniforms || this.failure) return this.failure;
    const { gl, background } = this.device;
    if (background && !gl.getProgramParameter(this.handle, background.COMPLETION_STATUS_KHR))
      return COMPILING;
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      const log = gl.getShaderInfoLog(this.stages[0]) || gl.getProgramInfoLog(this.handle);
      return (this.failure = `The shader did not compile on this GPU: ${log}`);
    }
    const names = ['constants', 'frame', 'placing', 'instances', 'table'];
    this.uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(this.handle, name)]));
    return undefined;
  }

  delete(): void {
    this.device.gl.deleteProgram(this.handle);
    for (const stage of this.stages) this.device.gl.deleteShader(stage);
  }

  private compile(type: GLenum, text: string): WebGLShader {
    const { gl } = this.device;
    const stage = gl.createShader(type) as WebGLShader;
    gl.shaderSource(stage, text);
    gl.compileShader(stage);
    gl.attachShader(this.handle, stage);
    return stage;
  }
}

/** It lasts until its context is lost, or its last user has left. */
export class Device {
  readonly background: KHR_parallel_shader_compile | null;
  readonly mostUniforms: number;
  readonly mostTexels: number;
  /** The first of the two texture units that a pass borrows: the last two, which others seldom use. */
  readonly unit: number;
  readonly feedback: WebGLTransformFeedback;
  /** It has no attributes, since instances read their numbers from a texture. */
  readonly vertexArray: WebGLVertexArrayObject;
  /** The one used longest ago comes first. */
  private readonly programs = new Map<string, Program>();
  private users = 0;
  private readonly losses: number;

  /** The context must not be lost. */
  static join(gl: WebGL2RenderingContext): Device {
    const known = devices.get(gl);
    const device = known && !known.lost ? known : new Device(gl);
    device.users++;
    return device;
  }

  private constructor(readonly gl: WebGL2RenderingContext) {
    this.background = gl.getExtension('KHR_parallel_shader_compile');
    this.mostUniforms = gl.getParameter(gl.MAX_VERTEX_UNIFORM_VECTORS) as number;
    this.mostTexels = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.unit = (gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number) - 2;
    this.feedback = gl.createTransformFeedback();
    this.vertexArray = gl.createVertexArray();
    this.losses = lossesOf(gl);
    devices.set(gl, this);
  }

  get lost(): boolean {
    return lossesOf(this.gl) !== this.losses;
  }

  leave(): void {
    if (--this.users || this.lost) return;
    for (const program of this.programs.values()) program.delete();
    this.gl.deleteTransformFeedback(this.feedback);
    this.gl.deleteVertexArray(this.vertexArray);
    devices.delete(this.gl);
  }

  acquire(shader: Shader): Program {
    const program = this.programs.get(shader.text) ?? new Program(this, shader);
    this.programs.delete(shader.text);
    this.programs.set(shader.text, program);
    program.users++;
    return program;
  }

  release(program: Program): void {
    if (this.lost) return;
    program.users--;
    const unused = [...this.programs].filter(([, { users }]) => !users);
    for (const [text, old] of unused.slice(0, -MOST_UNUSED)) {
      old.delete();
      this.programs.delete(text);
    }
  }
}

const devices = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, Device>();

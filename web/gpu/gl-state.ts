// Renderers cache what they have bound, so all that is borrowed from a context is put back. The queries of a
// steady frame are ones that browsers answer themselves, without waiting for the GPU.
type Context = WebGL2RenderingContext;

/** Runs `action` with `buffer` bound to COPY_WRITE_BUFFER, which no draw reads. */
export function withBuffer(gl: Context, buffer: WebGLBuffer, action: (target: GLenum) => void): void {
  const bound = gl.getParameter(gl.COPY_WRITE_BUFFER_BINDING) as WebGLBuffer | null;
  gl.bindBuffer(gl.COPY_WRITE_BUFFER, buffer);
  action(gl.COPY_WRITE_BUFFER);
  gl.bindBuffer(gl.COPY_WRITE_BUFFER, bound);
}

/** Runs `action` with `texture` bound to the active unit, and pixels unpacked just as they lie in an array. */
export function withTexture(gl: Context, texture: WebGLTexture, action: () => void): void {
  const plain: [GLenum, number][] = [
    [gl.UNPACK_FLIP_Y_WEBGL, 0],
    [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
    [gl.UNPACK_ALIGNMENT, 4],
    [gl.UNPACK_ROW_LENGTH, 0],
    [gl.UNPACK_SKIP_PIXELS, 0],
    [gl.UNPACK_SKIP_ROWS, 0],
  ];
  const settings = plain.map(([name]) => gl.getParameter(name) as number);
  const pixels = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING) as WebGLBuffer | null;
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  for (const [name, value] of plain) gl.pixelStorei(name, value);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  try {
    action();
  } finally {
    plain.forEach(([name], index) => gl.pixelStorei(name, settings[index]));
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, pixels);
    gl.bindTexture(gl.TEXTURE_2D, bound);
  }
}

/** A buffer cannot take feedback while it is also bound to another of these, as it is after others have used it. */
const BUFFER_TARGETS = [
  'ARRAY_BUFFER',
  'COPY_READ_BUFFER',
  'COPY_WRITE_BUFFER',
  'PIXEL_PACK_BUFFER',
  'PIXEL_UNPACK_BUFFER',
  'TRANSFORM_FEEDBACK_BUFFER',
  'UNIFORM_BUFFER',
] as const;

/** The bindings that a pass changes. `swap` exchanges them with the context's, so a second call puts all back. */
export class Bindings {
  private discards = true;
  /** The canvas's, since a draw fails in one that is incomplete or has several views, even with rasterising off. */
  private framebuffer: WebGLFramebuffer | null = null;
  private readonly targets: readonly GLenum[];
  private readonly queries: readonly GLenum[];
  private readonly buffers: (WebGLBuffer | null)[] = BUFFER_TARGETS.map(() => null);
  private readonly samplers: (WebGLSampler | null)[] = [null, null];

  constructor(
    private readonly gl: Context,
    private program: WebGLProgram | null,
    private vertexArray: WebGLVertexArrayObject | null,
    private feedback: WebGLTransformFeedback | null,
    private readonly firstUnit: number,
    private readonly textures: (WebGLTexture | null)[],
  ) {
    this.targets = BUFFER_TARGETS.map((name) => gl[name]);
    this.queries = BUFFER_TARGETS.map((name) => gl[`${name}_BINDING`]);
  }

  swap(): void {
    const { gl, program, vertexArray, feedback, discards, framebuffer } = this;
    const current = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    // One that has been deleted, as with its material, lasts only until another is used.
    this.program = current && !gl.getProgramParameter(current, gl.DELETE_STATUS) ? current : null;
    this.vertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING);
    this.feedback = gl.getParameter(gl.TRANSFORM_FEEDBACK_BINDING);
    this.discards = gl.isEnabled(gl.RASTERIZER_DISCARD);
    this.framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    if (framebuffer !== this.framebuffer) gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, feedback);
    if (discards) gl.enable(gl.RASTERIZER_DISCARD);
    else gl.disable(gl.RASTERIZER_DISCARD);
    this.swapBuffers();
    this.swapTextures();
  }

  private swapBuffers(): void {
    const { gl, buffers, targets, queries } = this;
    for (let index = 0; index < buffers.length; index++) {
      const buffer = buffers[index];
      buffers[index] = gl.getParameter(queries[index]);
      if (buffer !== buffers[index]) gl.bindBuffer(targets[index], buffer);
    }
  }

  private swapTextures(): void {
    const { gl, textures, samplers, firstUnit } = this;
    const active = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
    for (let index = 0; index < textures.length; index++) {
      const texture = textures[index];
      const sampler = samplers[index];
      gl.activeTexture(gl.TEXTURE0 + firstUnit + index);
      textures[index] = gl.getParameter(gl.TEXTURE_BINDING_2D);
      samplers[index] = gl.getParameter(gl.SAMPLER_BINDING);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindSampler(firstUnit + index, sampler);
    }
    gl.activeTexture(active);
  }
}

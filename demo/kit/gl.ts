// Plain WebGL2. Nothing made here needs freeing: the context goes with the scene.
import { type Stage, Unsupported } from './scene.js';

/** The stage's context, whose viewport follows the canvas. Colours are premultiplied by their alpha. */
export function webgl(stage: Stage, attributes?: WebGLContextAttributes): WebGL2RenderingContext {
  const gl = stage.canvas.getContext('webgl2', attributes);
  if (!gl) {
    throw new Unsupported(
      'This scene draws with WebGL2, which this browser lacks or has turned off. The library itself does not need it.',
    );
  }
  stage.onResize(() => gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight));
  // Browsers allow few contexts at once, and collect abandoned ones late.
  stage.onLeave(() => gl.getExtension('WEBGL_lose_context')?.loseContext());
  return gl;
}

/** Links two GLSL ES 3.00 shaders, given without their version and precision lines, and uses the program. */
export function program(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const linked = gl.createProgram();
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(linked, shader);
    return shader;
  });
  gl.linkProgram(linked);
  if (!gl.getProgramParameter(linked, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(linked)];
    throw new Error(logs.join('\n'));
  }
  gl.useProgram(linked);
  return linked;
}

export interface AttributeOptions {
  /** Floats to an element: 1 to 4, or 16 for a mat4. */
  size: number;
  perInstance?: boolean;
  /** For an attribute that never changes. */
  data?: Float32Array;
}

/**
 * Feeds the input `name`, in the bound vertex array. Returns the means to feed it anew, with numbers to upload or with a
 * buffer that already holds them.
 */
export function attribute(
  gl: WebGL2RenderingContext,
  shader: WebGLProgram,
  name: string,
  { size, perInstance = false, data }: AttributeOptions,
): (source: Float32Array | WebGLBuffer) => void {
  const own = gl.createBuffer();
  const location = gl.getAttribLocation(shader, name);
  const feed = (source: Float32Array | WebGLBuffer) => {
    const uploads = source instanceof Float32Array;
    gl.bindBuffer(gl.ARRAY_BUFFER, uploads ? own : source);
    if (uploads) gl.bufferData(gl.ARRAY_BUFFER, source, data ? gl.STATIC_DRAW : gl.DYNAMIC_DRAW);
    for (let column = 0; 4 * column < size; column++) {
      gl.enableVertexAttribArray(location + column);
      gl.vertexAttribPointer(location + column, Math.min(size, 4), gl.FLOAT, false, 4 * size, 16 * column);
      gl.vertexAttribDivisor(location + column, +perInstance);
    }
  };
  feed(data ?? own);
  return feed;
}

/** Sets the indexes of the bound vertex array, for `drawElements`. */
export function indexes(gl: WebGL2RenderingContext, data: Uint16Array | Uint32Array): void {
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, data, gl.STATIC_DRAW);
}

/** A smoothly filtered, premultiplied texture of `image`, left bound. The image's top row is at v = 0. */
export function texture(gl: WebGL2RenderingContext, image: TexImageSource): WebGLTexture {
  const made = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, made);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return made;
}

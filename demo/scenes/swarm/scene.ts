import type { GpuMatrices } from 'tweenwarp/gpu';
import { type Stage, attribute, element, indexes, program, runLoop, webgl } from '../../kit/index.js';
import { dance, moveWork, period } from './motion.js';
import { type Ring, braidedRing, strands } from './ring.js';

/** The most instances that one target may have. */
const most = 4_194_304;

const vertexShader = `
  in vec3 corner;
  in mat4 matrix;
  uniform vec2 zoom;
  uniform float restSize;
  out vec3 seen;
  flat out vec3 color;
  const vec3 palette[${strands}] = vec3[](
    vec3(0.25, 0.92, 0.8), vec3(0.25, 0.6, 1), vec3(0.6, 0.42, 1), vec3(1, 0.42, 0.6), vec3(1, 0.72, 0.36));
  const mat3 tilt = mat3(0.966, 0.259, 0, -0.198, 0.74, 0.643, 0.166, -0.621, 0.766);
  void main() {
    seen = tilt * (matrix * vec4(corner, 1)).xyz + vec3(0, 0.45, -13);
    gl_Position = vec4(zoom * seen.xy, -1.5 * seen.z - 10.0, -seen.z);
    float swell = smoothstep(1.0, 3.5, length(matrix[0].xyz) / restSize);
    color = (palette[gl_InstanceID % ${strands}] + 0.3 * swell) * mix(0.5, 1.1, smoothstep(-17.0, -11.0, seen.z));
  }`;
const fragmentShader = `
  in vec3 seen;
  flat in vec3 color;
  out vec4 pixel;
  void main() {
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    pixel = vec4(color * (0.35 + 0.75 * max(dot(normal, vec3(-0.36, 0.66, 0.66)), 0.0)), 1);
  }`;

/** Corner i has its x, y and z in bits 0, 1 and 2. */
const corners = Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5);
const faces = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
const triangles = Uint16Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]));

export default function swarm(stage: Stage): void {
  const gl = webgl(stage);
  const shader = program(gl, vertexShader, fragmentShader);
  attribute(gl, shader, 'corner', { size: 3, data: corners });
  indexes(gl, triangles);
  const feed = attribute(gl, shader, 'matrix', { size: 16, perInstance: true });
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  stage.onResize((width, height) => {
    const focalLength = Math.min(2.6 * width, 3.1 * height);
    gl.uniform2f(gl.getUniformLocation(shader, 'zoom'), focalLength / width, focalLength / height);
  });

  let ring: Ring;
  let onGpu = false;
  let gpu: GpuMatrices | undefined;
  const remark = element('p', { className: 'remark', role: 'status' });
  stage.canvas.after(remark);
  stage.onLeave(() => {
    gpu?.dispose();
    remark.remove();
  });

  runLoop(stage, {
    noun: 'Cubes',
    usual: 20_000,
    most,
    period,
    start(animator, count) {
      ring = braidedRing(count);
      gpu = moveWork(gpu, onGpu, gl, ring);
      gl.uniform1f(gl.getUniformLocation(shader, 'restSize'), ring.size);
      return dance(animator, ring);
    },
    draw() {
      feed(gpu?.buffer ?? ring.matrices);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.drawElementsInstanced(
        gl.TRIANGLES,
        triangles.length,
        gl.UNSIGNED_SHORT,
        0,
        ring.matrices.length / 16,
      );
      const reason = stage.paused ? undefined : gpu?.reason;
      const text = reason ? `The core is standing in. ${reason}` : '';
      if (remark.textContent !== text) remark.textContent = text;
    },
  });

  const choice = stage.controls.choice('Computed on', ['Core', 'GPU'], 'Core', (name) => {
    if (onGpu === (name === 'GPU')) return;
    onGpu = !onGpu;
    // This frees the copy that the core's matrices are uploaded to.
    feed(new Float32Array());
    gpu = moveWork(gpu, onGpu, gl, ring);
  });
  stage.controls.raise(choice);
}

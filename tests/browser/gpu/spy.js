// In the browser: watches what is done with a context.

const KINDS = ['Buffer', 'Texture', 'Program', 'Shader', 'VertexArray', 'TransformFeedback'];

function after(gl, name, note) {
  const method = gl[name].bind(gl);
  gl[name] = (...all) => {
    const result = method(...all);
    note(all, result);
    return result;
  };
}

function bytesOf(all) {
  const at = all.findIndex(ArrayBuffer.isView);
  return at < 0 ? 0 : (all[at + 2] || all[at].length) * all[at].BYTES_PER_ELEMENT;
}

/** `live` has the objects made since, and not deleted. `during(action)` counts the costly calls that it makes. */
export function spyOn(gl) {
  const live = new Set();
  let counts = {};
  for (const kind of KINDS) {
    after(gl, `create${kind}`, (_, object) => live.add(object));
    after(gl, `delete${kind}`, ([object]) => live.delete(object));
  }
  for (const name of ['bufferData', 'bufferSubData', 'texImage2D', 'texSubImage2D'])
    after(gl, name, (all) => (counts.uploaded += bytesOf(all)));
  for (const name of ['getBufferSubData', 'readPixels', 'getError', 'finish'])
    after(gl, name, () => counts.waits++);
  after(gl, 'linkProgram', () => counts.compiled++);
  after(gl, 'beginTransformFeedback', () => counts.passes++);
  return {
    live,
    during(action) {
      counts = { uploaded: 0, waits: 0, compiled: 0, passes: 0 };
      action();
      return { ...counts };
    },
  };
}

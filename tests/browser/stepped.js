// Pages whose clock the test moves, frame by frame, so that what they show does not depend on the machine's speed.

/** Runs in the page, before its scripts. */
function installProbe() {
  const realFrame = requestAnimationFrame.bind(window);
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  // A paused scene draws only when asked, so its picture must be kept. Antialiasing is slow in software.
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true, antialias: false });
  };

  const canvas = () => document.querySelector('#view canvas');
  const probe = (globalThis.probe = {
    async frames(count, ms, read) {
      // Scroll and pointer events are delivered with the browser's own frames.
      await new Promise(realFrame);
      return Array.from({ length: count }, () => {
        now += ms;
        for (const callback of waiting.splice(0)) callback(now);
        return read(probe);
      });
    },
    readout: (index = 0) => document.querySelectorAll('.readout b')[index].textContent,
    /** What the last draw call read for an input of its vertex shader. */
    attribute(name) {
      const gl = canvas().getContext('webgl2');
      const location = gl.getAttribLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
      gl.bindBuffer(gl.COPY_READ_BUFFER, gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING));
      const numbers = new Float32Array(gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE) / 4);
      gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, numbers);
      gl.bindBuffer(gl.COPY_READ_BUFFER, null);
      return [...numbers];
    },
    /** Where a point of a three.js object's own space is, in the window. */
    pixelOf(object, point = [0, 0, 0]) {
      const { x, y } = object.localToWorld(object.position.clone().fromArray(point)).project(probe.camera);
      const { left, top, width, height } = canvas().getBoundingClientRect();
      return [left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2];
    },
    /** A checksum of the canvas. */
    picture: () => [...canvas().toDataURL()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) | 0, 0),
  });

  // three.js announces each renderer to its browser extension, which gives us the scene and the camera.
  globalThis.__THREE_DEVTOOLS__ = new EventTarget();
  globalThis.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const { render } = renderer;
    renderer.render = (scene, camera) => {
      Object.assign(probe, { scene, camera });
      render.call(renderer, scene, camera);
    };
  });
}

/** Wraps the `open` of `useSite`. The page has drawn its first frame, and with `paused` it prefers reduced motion. */
export function stepped(open) {
  return async (id, { paused, prepare, ...options } = {}) => {
    const page = await open(id, {
      ...options,
      async prepare(blank) {
        await blank.evaluateOnNewDocument(installProbe);
        if (paused) await blank.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
        await prepare?.(blank);
      },
    });
    await frames(page, 1, 0);
    return page;
  };
}

/** Draws `count` frames, `ms` apart. After each, `read` is called in the page with the probe; returns its results. */
export const frames = (page, count, ms, read = () => null) =>
  page.evaluate(`probe.frames(${count}, ${ms}, ${read})`);

/** Lets `ms` pass in the longest frames that the page allows, and returns what `read` gives after the last. */
export async function after(page, ms, read) {
  const count = Math.ceil(ms / 250);
  if (count > 1) await frames(page, count - 1, ms / count);
  return (await frames(page, 1, ms && ms / count, read))[0];
}

/** The input, dropdown or text area with this label. */
export const control = (page, label) =>
  page.evaluateHandle(
    (name) =>
      [...document.querySelectorAll('#controls label')].find((row) => row.firstChild.textContent === name)
        .control,
    label,
  );

/** Gives a control a value, as the user would. */
export async function set(page, label, value) {
  await page.evaluate(
    (input, wanted) => {
      input[typeof wanted === 'boolean' ? 'checked' : 'value'] = wanted;
      for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
    },
    await control(page, label),
    value,
  );
}

export const press = (page, label) => page.click(`#controls button::-p-text(${label})`);

export const phone = { width: 360, height: 640, isMobile: true, hasTouch: true };

export const distance = (a, b) => Math.hypot(...a.map((value, index) => value - b[index]));

/** The middle of the canvas, in the window. */
export async function middleOf(page) {
  const { x, y, width, height } = await (await page.$('canvas')).boundingBox();
  return [x + width / 2, y + height / 2];
}

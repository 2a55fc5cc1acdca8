const counts = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, { losses: number }>();

/**
 * How often a context has been lost since this was first called. Objects made at another count are gone, and must not be
 * used or deleted. One listener serves all, so that the canvas keeps no target alive.
 */
export function lossesOf(gl: WebGL2RenderingContext): number {
  const known = counts.get(gl);
  if (known) return known.losses;
  const count = { losses: 0 };
  counts.set(gl, count);
  gl.canvas.addEventListener('webglcontextlost', () => count.losses++);
  return 0;
}

// Runs only under jest.growing.config.js, and fails if that mode has lost its effect.
import { Animator, translate } from 'tweenwarp';
import { identities } from '../support/poses.js';

test('a play kills the views of wasm memory, and a steady frame does not', () => {
  const { grow } = WebAssembly.Memory.prototype;
  const views = [];
  WebAssembly.Memory.prototype.grow = function (pages) {
    views.push(new Uint8Array(this.buffer));
    return grow.call(this, pages);
  };
  try {
    const animator = new Animator();
    animator.play(identities(100), translate([1, 0, 0]));
    for (let frame = 0; frame < 5; frame++) animator.advance(10);
    const count = views.length;
    expect(count).toBeGreaterThan(1);
    expect(views.map(({ length }) => length)).toEqual(new Array(count).fill(0));
    animator.advance(10);
    expect(views).toHaveLength(count);
  } finally {
    WebAssembly.Memory.prototype.grow = grow;
  }
});

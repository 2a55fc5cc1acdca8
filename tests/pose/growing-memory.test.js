// In a file of its own, so that wasm memory is still small when it starts.
import { Matrix4 } from 'three';
import { Animator, translate } from 'tweenwarp';

test('instances reach their end although memory fills up on their last frame', () => {
  // Each play has its own program, whose end state takes memory. Some of these rounds cross a growth.
  const animator = new Animator();
  for (let round = 0; round < 6; round++) {
    const count = 1000 + 500 * round;
    const matrices = new Float32Array(16 * count);
    for (let index = 0; index < count; index++) new Matrix4().toArray(matrices, 16 * index);
    for (let index = 0; index < count; index++)
      animator.play(matrices, translate([1, 0, 0]), { only: index });
    for (let frame = 0; frame < 3; frame++) animator.advance(500);
    expect([...matrices.filter((_, at) => at % 16 === 12)]).toEqual(new Array(count).fill(1));
  }
});

// Each whole call in the phrase book of docs/gsap.md does what its GSAP twin does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gsap } from 'gsap';
import { Mesh, PerspectiveCamera } from 'three';
import * as tweenwarp from 'tweenwarp';
import { root } from '../scripts/toolchain/shell.js';

afterAll(() => gsap.ticker.sleep());

const page = readFileSync(join(root, 'docs/gsap.md'), 'utf8');
const rows = [...page.matchAll(/^\| `(gsap\.(?:to|from|fromTo|set)\(.*)` +\| `(.*)` +\|$/gm)];

/** Runs `code` on a new scene, and returns its result and a function that reads the scene. */
function run(code, names) {
  const [box, camera] = [new Mesh().translateX(-2), new PerspectiveCamera()];
  const scope = { ...names, box, camera };
  delete scope.default;
  const result = new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope));
  const { position, quaternion, scale, material } = box;
  const numbers = () => [...position, ...quaternion, ...scale, material.opacity, +box.visible, camera.fov];
  return { result, numbers, color: material.color };
}

test.each(rows.map(([, theirs, ours]) => [theirs, ours]))('%s is %s', (theirCode, ourCode) => {
  const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5));
  // The page says that tweenwarp's steps are linear by default.
  gsap.defaults({ ease: 'none' });
  const animator = new tweenwarp.Animator();
  const theirs = run(theirCode, { gsap });
  const ours = run(ourCode, { ...tweenwarp, play: animator.play.bind(animator) });

  for (const progress of [0.25, 0.5, 0.75, 1]) {
    theirs.result.pause().progress(progress);
    animator.advance(250);
    expect(ours.numbers()).toEqual(near(theirs.numbers()));
  }
  // Colours meet only at the end, as GSAP does not mix in OKLab.
  expect([...ours.color]).toEqual(near([...theirs.color]));
});

import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Animator } from 'tweenwarp';
import { importScene, largestDifference, largestStep } from './scene-code.js';

const { rig, pilot, makeEngine } = await importScene('exploded', ['motion.ts', 'engine.ts']);
const cubicInOut = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - 4 * (1 - t) ** 3);

function setUp() {
  const animator = new Animator();
  const parts = makeEngine();
  const rests = parts.map(({ mesh }) => mesh.position.clone());
  const looks = () => parts.flatMap(({ mesh }) => [mesh.scale.x, mesh.material.opacity]);
  const looksWith = (chosen) =>
    parts.flatMap((part) => (part === chosen ? [1.18, 1] : [1, chosen ? 0.2 : 1]));

  /** Every part is where the timeline has it at `ms`, and has spun for all the time that has passed. */
  function expectPoses(ms) {
    parts.forEach(({ mesh, offset, delay, msPerTurn = Infinity }, index) => {
      const progress = cubicInOut(Math.min(Math.max((ms - delay) / 1000, 0), 1));
      const place = rests[index].clone().addScaledVector(new Vector3(...offset), progress);
      const turn = new Quaternion().setFromAxisAngle(
        new Vector3(1, 0, 0),
        (2 * Math.PI * animator.time) / msPerTurn,
      );
      expect(mesh.position.distanceTo(place)).toBeLessThan(1e-8);
      expect(mesh.quaternion.angleTo(turn)).toBeLessThan(1e-6);
    });
  }
  return { animator, parts, looks, looksWith, expectPoses, ...rig(animator, parts) };
}

test('scrubbing shows each time at once, in any order, while the parts spin on', () => {
  const { animator, explosion, expectPoses } = setUp();
  animator.advance(5000);
  expectPoses(Infinity);
  for (const ms of [700, 1600, 0, 1234, 1, 1599, 0]) {
    explosion.pause().seek(ms);
    expectPoses(ms);
    animator.advance(333);
    expectPoses(ms);
  }
});

test('a restless pointer makes nothing jump, and the last hover has its way', () => {
  const { animator, parts, explosion, highlight, looks, looksWith, expectPoses } = setUp();
  for (let move = 0; move < 40; move++) {
    const before = looks();
    highlight(parts[(move * 5) % 9]);
    explosion.pause().seek(40 * move);
    expect(largestDifference(before, looks())).toBeLessThan(1e-9);
    // A lone fade changes by up to 0.036 in a frame.
    expect(largestStep(animator, 20 + ((move * 70) % 400), looks)).toBeLessThan(0.06);
    expectPoses(40 * move);
  }
  for (const chosen of [parts[1], undefined]) {
    highlight(chosen);
    animator.advance(350);
    expect(largestDifference(looks(), looksWith(chosen))).toBeLessThan(1e-9);
  }
});

describe('the camera under OrbitControls', () => {
  function setUpCamera() {
    const animator = new Animator();
    const controls = new OrbitControls(new PerspectiveCamera());
    controls.object.position.set(0, 2, 10);
    // As in a frame of the page, the controls have the last word.
    const view = () => (controls.update(), [...controls.object.position, ...controls.target]);
    const { flyTo, face } = pilot(animator, controls);
    const fly = (goal) => {
      const subject = new Vector3().fromArray(goal, 3);
      flyTo(new Vector3().fromArray(goal), subject);
      face(subject);
    };
    return { animator, controls, view, fly };
  }
  const [first, second] = [
    [-5, 1, 4, -3, 0, 0],
    [4, 3, 5, 2, 1, 0],
  ];

  test('changes course in mid-flight without a jump, and arrives', () => {
    const { animator, view, fly } = setUpCamera();
    fly(first);
    largestStep(animator, 500, view);
    fly(second);
    // At its fastest, the cubic covers an arc of under 9 units at 3 times the mean speed.
    expect(largestStep(animator, 1200, view)).toBeLessThan((9 * 3 * 10) / 1200 + 0.01);
    expect(largestDifference(view(), second)).toBeLessThan(1e-6);
    expect(animator.idle).toBe(true);
  });

  test.each([
    ['one flight', [first]],
    ['a flight that interrupted another', [first, second]],
  ])('is the user’s once they grab it during %s', (_, goals) => {
    const { animator, controls, view, fly } = setUpCamera();
    for (const goal of goals) {
      fly(goal);
      largestStep(animator, 400, view);
    }
    const grabbed = view();
    controls.dispatchEvent({ type: 'start' });
    expect(largestDifference(view(), grabbed)).toBeLessThan(1e-9);
    controls.rotateLeft(0.5);
    // It stays where they put it, and goes on turning to its subject.
    expect(largestStep(animator, 1000, () => view().slice(0, 3))).toBeLessThan(1e-9);
    fly(first);
    largestStep(animator, 1200, view);
    expect(largestDifference(view(), first)).toBeLessThan(1e-6);
  });
});

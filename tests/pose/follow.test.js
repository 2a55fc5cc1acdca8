import { CatmullRomCurve3, Quaternion, Vector3 } from 'three';
import { Animator, diagnostics, follow } from 'tweenwarp';
import { BOTH_PATHS, RIGS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

function randomCurve(seed, closed) {
  const random = seeded(seed);
  const point = () => new Vector3(random.between(-5, 5), random.between(-5, 5), random.between(-5, 5));
  const curve = new CatmullRomCurve3(Array.from({ length: 3 + 2 * seed }, point), closed, 'centripetal');
  curve.arcLengthDivisions = 10_000;
  return curve;
}

/** Finer than `getTangentAt`, which is a degree out in a hairpin. */
function headingAt(curve, share) {
  const t = Math.min(curve.getUtoTmapping(share), 1 - 1e-7);
  return curve
    .getPoint(t + 1e-7)
    .sub(curve.getPoint(t))
    .normalize();
}

function scrub(target, motion) {
  const play = new Animator().play(target, motion, { persist: true, paused: true });
  return (ms) => play.seek(ms);
}

const circle = (u) => [Math.sin(2 * Math.PI * u * u), 1 - Math.cos(2 * Math.PI * u * u), 0];

describe.each(BOTH_PATHS)('on %s', (_, make) => {
  test.each([false, true])(
    'keeps pace with the curve of three.js, and heads along it (closed: %p)',
    (closed) => {
      for (let seed = 0; seed < 5; seed++) {
        const [curve, rig] = [randomCurve(seed, closed), make()];
        const seek = scrub(rig.target, follow(curve.points, { closed, orient: true }));
        for (let ms = 0; ms <= 1000; ms += 12.5) {
          seek(ms);
          expectClose(
            rig.position(),
            curve.getPointAt(ms / 1000).sub(curve.points[0]),
            2e-3,
            `seed ${seed} at ${ms}`,
          );
          expectClose(
            headingAt(curve, 0).applyQuaternion(rig.orientation()),
            headingAt(curve, ms / 1000),
            2e-2,
            `${seed} ${ms}`,
          );
        }
        const end = curve.points
          .at(closed ? 0 : -1)
          .clone()
          .sub(curve.points[0]);
        expectClose(rig.position(), end, rig.tolerance > 1e-9 ? 1e-6 : 0);
        seek(999.9999);
        if (closed) expect(rig.orientation().angleTo(new Quaternion())).toBeLessThan(1e-3);
      }
    },
  );

  test('does not twist on a helix, where the frame that follows the bend does', () => {
    const rig = make();
    const angle = 4 * Math.PI;
    scrub(
      rig.target,
      follow((u) => [Math.cos(angle * u), Math.sin(angle * u), angle * u], { orient: true }),
    )(1000);
    // After whole turns the heading is back, and the frame lags by the torsion (1/2) times the length.
    const roll = new Quaternion().setFromAxisAngle(
      new Vector3(0, 1, 1).normalize(),
      -0.5 * angle * Math.SQRT2,
    );
    expect(rig.orientation().angleTo(roll)).toBeLessThan(1e-2);
  });

  test('takes a function at constant speed, however it is paced', () => {
    const rig = make();
    const seek = scrub(rig.target, follow(circle, { closed: true }));
    for (const ms of [1, 250, 600, 1000]) {
      seek(ms);
      expectClose(rig.position(), circle(Math.sqrt(ms / 1000)), 1e-5);
    }
  });

  test('two points, repeated points and one place', () => {
    const [a, b] = [
      [1, 1, 1],
      [5, 1, 3],
    ];
    for (const [points, wanted] of [
      [
        [a, b],
        [1, 0, 0.5],
      ],
      [
        [a, a, b, b, b],
        [1, 0, 0.5],
      ],
      [
        [a, a],
        [0, 0, 0],
      ],
    ]) {
      const rig = make();
      scrub(rig.target, follow(points, { orient: true }))(250);
      expectClose(rig.position(), wanted, 1e-5);
      expectClose(rig.orientation(), [0, 0, 0, 1], 1e-6);
    }
  });

  test('an overshoot goes straight on past an open end, and round a closed path', () => {
    const [open, closed] = [make(), make()];
    const ease = (t) => 2 * t - 0.5;
    const seeks = [
      scrub(
        open.target,
        follow(
          [
            [0, 0, 0],
            [4, 0, 0],
          ],
          { ease },
        ),
      ),
      scrub(closed.target, follow(circle, { closed: true, ease })),
    ];
    for (const [ms, x, side] of [
      [125, -1, -1],
      [875, 5, 1],
    ]) {
      seeks.forEach((seek) => seek(ms));
      expectClose([...open.position(), ...closed.position()], [x, 0, 0, side, 1, 0], 1e-3);
    }
  });

  test('accumulates', () => {
    const rig = make();
    scrub(
      rig.target,
      follow(
        [
          [0, 0, 0],
          [1, 1, 0],
          [2, 0, 0],
        ],
        { repeat: Infinity, accumulate: true },
      ),
    )(10_500);
    expectClose(rig.position(), [21, 1, 0], 1e-4);
  });
});

test('a 2D object turns in its plane, and a 3D one stays upright, where the path doubles back', () => {
  const sprite = { position: { x: 10, y: 0 }, rotation: 0, scale: { x: 1, y: 1 } };
  const rig = RIGS.objects();
  const shuttle = follow(
    [
      [0, 0, 0],
      [4, 0, 0],
    ],
    { closed: true, orient: true },
  );
  for (const target of [sprite, rig.target]) scrub(target, shuttle)(750);
  expectClose([sprite.position.x, Math.abs(sprite.rotation)], [12, Math.PI], 1e-4);
  expectClose(new Vector3(1, 1, 0).applyQuaternion(rig.orientation()), [-1, 1, 0], 1e-6);
});

test('100,000 staggered instances share one table', () => {
  const [rig, animator] = [RIGS.array(100_000), new Animator()];
  const before = diagnostics().usedBytes;
  animator.play(rig.target, follow(circle, { orient: true }), { stagger: 0.01 });
  animator.advance(1000);
  for (const index of [0, 63, 64, 50_001, 99_999])
    expectClose(rig.position(index), circle(Math.sqrt(1 - index / 1e5)), 1e-5);
  expect(diagnostics().usedBytes - before).toBeLessThan(100_000 * 120);
  animator.stop();
  expect(diagnostics().usedBytes).toBe(before);
});

test('a table is only as fine as its path needs, hairpins included', () => {
  for (const reach of [1, 10, 200]) {
    const points = [new Vector3(), new Vector3(reach, 5, 0), new Vector3(10, 0, 3)];
    const curve = new CatmullRomCurve3(points);
    curve.arcLengthDivisions = 20_000;
    const [rig, before] = [RIGS.objects(), diagnostics().usedBytes];
    const seek = scrub(rig.target, follow(points));
    expect(diagnostics().usedBytes - before).toBeLessThan(6000);
    for (let ms = 0; ms <= 1000; ms += 2.5) {
      seek(ms);
      expectClose(rig.position(), curve.getPointAt(ms / 1000), 2e-6 * curve.getLength());
    }
  }
});

test('bad paths are refused', () => {
  expect(() => follow('M 0 0')).toThrow(/follow: path must be an array of points or a function/);
  expect(() => follow([[0, 0, 0]])).toThrow(/number of points must be from 2/);
  expect(() =>
    follow([
      [0, 0, 0],
      [1, NaN, 0],
    ]),
  ).toThrow(/path\[1\]\.y must be a finite number/);
  expect(() => follow((u) => [1 / (u - 0.5), 0, 0])).toThrow(/path\(0\.5\)\.x/);
});

import { jest } from '@jest/globals';
import kit from './kit.js';

const { React, Fiber, Object3D, TestRenderer, tweenwarp, Presence, useAnimator, useChase, useMotion } = kit;
const { StrictMode, Suspense, createElement: h, use, useEffect, useRef } = React;
const { diagnostics, from, moveTo, on, scaleTo, sequence, translate } = tweenwarp;

/** Mounts in strict mode, and runs the frame at which the first plays start. */
async function mount(element) {
  const renderer = await TestRenderer.create(h(StrictMode, null, element));
  const run = (ms, frames = 1) => TestRenderer.act(() => renderer.advanceFrames(frames, ms / frames / 1000));
  await run(0);
  return {
    run,
    find: (name) => renderer.scene.instance.getObjectByName(name),
    update: (next) => renderer.update(h(StrictMode, null, next)),
    unmount: () => renderer.unmount(),
  };
}

function Playing({ name = 'a', motion, deps = [motion], options, ...props }) {
  const ref = useRef(null);
  useMotion(ref, motion, deps, options);
  return h('mesh', { ref, name, ...props });
}

const bob = translate([0, 1, 0], { repeat: Infinity, yoyo: true });

describe('useMotion', () => {
  test('plays once in strict mode, and not again while its deps stay', async () => {
    const onComplete = jest.fn();
    const element = () => h(Playing, { motion: translate([4, 0, 0]), deps: [], options: { onComplete } });
    const { run, find, update } = await mount(element());
    await run(500);
    await update(element());
    await run(1000);
    expect([find('a').position.x, onComplete.mock.calls.length]).toEqual([4, 1]);
  });

  test.each([
    ['cancels an overlay', bob, 0],
    ['finishes an entrance', from(translate([0, -8, 0])), 0],
    ['finishes a goal with a from', moveTo({ y: 3 }, { from: { y: 9 } }), 3],
    ['stops anything else where it is', moveTo([0, 8, 0]), 2],
  ])('%s', async (_, motion, y) => {
    const { run, find, update } = await mount(h(Playing, { motion }));
    await run(250);
    await update(h(Playing, { motion: null }));
    await run(2000);
    expect(find('a').position.y).toBeCloseTo(y, 9);
  });

  test('calls a function once the refs are filled, so that a timeline can name their objects', async () => {
    function Box({ height }) {
      const [box, lid, tag] = [useRef(null), useRef(null), useRef(null)];
      useMotion(box, () => sequence([moveTo({ x: 4 }), on(lid.current, moveTo({ y: height }))]), [height]);
      useChase(tag, () => moveTo({ z: lid.current.scale.z }), []);
      const children = [h('mesh', { ref: lid, name: 'lid', scale: 3 }), h('mesh', { ref: tag, name: 'tag' })];
      return h('group', { ref: box, name: 'box' }, ...children);
    }
    const { run, find, update } = await mount(h(Box, { height: 2 }));
    await run(1500);
    expect([find('box').position.x, find('lid').position.y, find('tag').position.z]).toEqual([4, 1, 3]);
    await update(h(Box, { height: 6 }));
    await run(2500, 25);
    expect(find('lid').position.y).toBe(6);
  });

  test('moves when its deps change on every frame', async () => {
    const element = () => h(Playing, { motion: moveTo([100, 0, 0], { duration: 200 }) });
    const { run, find, update } = await mount(element());
    for (let frame = 0; frame < 10; frame++) {
      await update(element());
      await run(20);
    }
    expect(find('a').position.x).toBeCloseTo(100 * (1 - 0.9 ** 10), 6);
  });

  test('rides on a position prop under outside: base', async () => {
    const element = (y) => h(Playing, { motion: bob, options: { outside: 'base' }, position: [0, y, 0] });
    const { run, find, update } = await mount(element(10));
    await run(250);
    await update(element(20));
    await run(250);
    expect(find('a').position.y).toBeCloseTo(20.5, 9);
  });

  test('finds an object that a suspended child brings later', async () => {
    let load;
    const loading = new Promise((resolve) => (load = resolve));
    const Model = ({ ref }) => (use(loading), h('mesh', { ref, name: 'a' }));
    function Parent() {
      const ref = useRef(null);
      useMotion(ref, moveTo([4, 0, 0]), []);
      return h(Suspense, null, h(Model, { ref }));
    }
    const { run, find } = await mount(h(Parent));
    await TestRenderer.act(async () => load());
    await run(0);
    await run(500);
    expect(find('a').position.x).toBeCloseTo(2, 9);
  });

  test('finishes a play with a from that no frame has shown', async () => {
    const { run, find, update } = await mount(h(Playing, { motion: null }));
    await update(h(Playing, { motion: moveTo({ y: 3 }, { from: { y: 9 } }) }));
    await update(h(Playing, { motion: null }));
    await run(100);
    expect(find('a').position.y).toBe(3);
  });

  test('follows a ref to another object, and lets go of the first', async () => {
    function Pair({ chosen }) {
      const ref = useRef(null);
      useMotion(ref, bob, []);
      return ['a', 'b'].map((name) => h('mesh', { key: name, name, ref: name === chosen ? ref : null }));
    }
    const { run, find, update } = await mount(h(Pair, { chosen: 'a' }));
    const heights = [];
    for (const chosen of ['b', 'neither']) {
      await run(250);
      heights.push(['a', 'b'].map((name) => find(name).position.y));
      await update(h(Pair, { chosen }));
      await run(0);
    }
    await run(250);
    expect([...heights.flat(), find('b').position.y]).toEqual([0.25, 0, 0, 0.25, 0]);
  });
});

describe('while something else loads, and Suspense hides the scene', () => {
  const slide = translate([4, 0, 0]);
  const Loading = ({ promise }) => void (promise && use(promise));
  const hidden = (child, promise) => h(Suspense, null, child, h(Loading, { promise }));
  function Outside({ promise }) {
    const ref = useRef(null);
    useMotion(ref, slide, []);
    return hidden(h('group', null, h('mesh', { ref, name: 'a' })), promise);
  }
  const entering = h(Presence, { enter: from(slide) }, h('mesh', { key: 'a', name: 'a' }));

  test.each([
    ['a hook inside it', (promise) => hidden(h(Playing, { motion: slide }), promise), [3, 4]],
    ['a hook outside it', (promise) => h(Outside, { promise }), [3, 4]],
    ['an entrance', (promise) => hidden(entering, promise), [1, 0]],
  ])('%s plays on, and only once', async (_, scene, expected) => {
    let load;
    const { run, find, update } = await mount(scene());
    await run(250);
    await update(scene(new Promise((resolve) => (load = resolve))));
    await run(250);
    await TestRenderer.act(async () => load());
    await run(250);
    const { x } = find('a').position;
    await run(2000);
    expect([x, find('a').position.x]).toEqual(expected);
  });

  test('an exit plays on', async () => {
    let load;
    const scene = (child, promise) => hidden(h(Presence, { exit: slide }, child), promise);
    const { run, find, update } = await mount(scene(h('mesh', { key: 'a', name: 'a' })));
    await update(scene(null));
    await run(0);
    await run(250);
    await update(scene(null, new Promise((resolve) => (load = resolve))));
    await run(250);
    await TestRenderer.act(async () => load());
    await run(250);
    expect(find('a').position.x).toBe(3);
    await run(250);
    expect(find('a')).toBeUndefined();
  });

  test('a component that is unmounted meanwhile leaves nothing playing', async () => {
    const { usedBytes } = diagnostics();
    const scene = (promise) => hidden(h(Playing, { motion: bob }), promise);
    const { run, update } = await mount(scene());
    await update(scene(new Promise(() => {})));
    await update(null);
    await run(10);
    expect(diagnostics().usedBytes).toBe(usedBytes);
  });
});

test('useChase keeps its velocity when its goal changes', async () => {
  function Chaser({ x }) {
    const ref = useRef(null);
    useChase(ref, moveTo({ x }), [x], { stiffness: 100, damping: 10 });
    return h('mesh', { ref, name: 'a' });
  }
  const { run, find, update } = await mount(h(Chaser, { x: 10 }));
  await run(200, 10);
  expect(find('a').position.x).toBeCloseTo(8.494, 3);
  await update(h(Chaser, { x: -5 }));
  await run(200, 10);
  expect(find('a').position.x).toBeCloseTo(-1.21, 3);
});

test('useChase goes on when another component takes its object over', async () => {
  const object = new Object3D();
  function Chaser() {
    const ref = useRef(null);
    useChase(ref, moveTo({ x: 10 }), []);
    return h('primitive', { ref, object });
  }
  const { run, update } = await mount(h(Chaser, { key: 1 }));
  await run(100);
  await update(h(Chaser, { key: 2 }));
  await run(3000, 30);
  expect(object.position.x).toBe(10);
});

describe('Presence', () => {
  const Card = ({ name }) => h('mesh', { name });
  const cards = (...names) =>
    h(
      Presence,
      { enter: from(scaleTo(0)), exit: scaleTo(0) },
      names.map((name) => h(Card, { key: name, name })),
    );

  test('lets children enter, and keeps them until they have left', async () => {
    const { run, find, update } = await mount(cards('a'));
    expect(find('a').scale.x).toBe(0);
    await run(1000);
    await update(cards('b'));
    await run(0);
    await run(250);
    expect([find('a').scale.x, find('b').scale.x]).toEqual([0.75, 0.25]);
    await run(1000);
    expect([find('a'), find('b').scale.x]).toEqual([undefined, 1]);
  });

  test('takes back the exit of a key that returns, without a jump', async () => {
    const { run, find, update } = await mount(cards('a'));
    const object = find('a');
    await run(1000);
    await update(cards());
    await run(0);
    await run(600);
    await update(cards('a'));
    await run(0);
    expect(object.scale.x).toBeCloseTo(0.4, 9);
    await run(2000, 10);
    expect([find('a') === object, object.scale.x]).toEqual([true, 1]);
  });

  test('lets a child that chases its own scale enter, leave, return and leave again', async () => {
    function Lively({ name }) {
      const ref = useRef(null);
      useChase(ref, scaleTo(1.2), []);
      useMotion(ref, bob, []);
      return h('mesh', { ref, name });
    }
    const { usedBytes } = diagnostics();
    const child = h(Lively, { key: 'a', name: 'a' });
    const scene = (shown) => h(Presence, { enter: from(scaleTo(0)), exit: scaleTo(0) }, shown && child);
    const { run, find, update } = await mount(scene(true));
    const object = find('a');
    let [last, largestStep] = [0, 0];
    async function show(shown, frames) {
      await update(scene(shown));
      while (frames--) {
        await run(20);
        largestStep = Math.max(largestStep, Math.abs(object.scale.x - last));
        last = object.scale.x;
      }
    }
    await show(true, 20);
    await show(false, 20);
    await show(true, 5);
    await show(false, 10);
    await show(true, 60);
    expect([find('a') === object, object.scale.x]).toEqual([true, 1.2]);
    expect(largestStep).toBeLessThan(0.08);
    await show(false, 60);
    expect([find('a'), diagnostics().usedBytes]).toEqual([undefined, usedBytes]);
  });

  test('removes a child whose exit is stopped', async () => {
    let animator;
    const Peek = () => void (animator = useAnimator());
    const scene = (...names) => h(React.Fragment, null, h(Peek), cards(...names));
    const { run, find, update } = await mount(scene('a'));
    await run(1000);
    await update(scene());
    await TestRenderer.act(async () => animator.stop(find('a')));
    expect(find('a')).toBeUndefined();
  });
});

test('each canvas has one animator, portals included, which ends with it', async () => {
  const { usedBytes } = diagnostics();
  const seen = [];
  function Careless() {
    const [animator, ref] = [useAnimator(), useRef(null)];
    useEffect(() => void seen.push(animator.play(ref.current, bob) && animator), [animator]);
    return h('mesh', { ref });
  }
  const WithPortal = () =>
    h('group', null, h(Careless), Fiber.createPortal(h(Careless), Fiber.useThree().camera));
  const canvases = [await mount(h(WithPortal)), await mount(h(Careless))];
  const [first, second] = new Set(seen);
  expect(new Set(seen).size).toBe(2);
  await canvases[0].run(100);
  expect([first.time, second.time]).toEqual([100, 0]);
  await canvases[0].unmount();
  expect([first.plays().length, second.idle]).toEqual([0, false]);
  await canvases[1].unmount();
  expect(diagnostics().usedBytes).toBe(usedBytes);
});

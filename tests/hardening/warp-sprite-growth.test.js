// Ten times the plays, steps, instances or layers must cost about ten times as much, never a hundred.
import { Animator, Grid, SpriteGroup, clip, on, parallel, parseSheet, sequence, warps } from 'tweenwarp';

const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const tinyGrid = () => new Grid({ width: 1, height: 1, columns: 1, rows: 1 });
const sheetNamed = (names, settings) =>
  parseSheet(
    {
      frames: names.map((filename) => ({ filename, frame: { x: 0, y: 0, w: 1, h: 1 } })),
      meta: { size: { w: 1, h: 1 } },
    },
    settings,
  );
const sheet = sheetNamed(upTo(4, (index) => `walk_${index}`));
const crowdOf = (count) => new SpriteGroup({ sheet, layers: { body: '{clip}_' }, count });
const loop = clip('walk', { repeat: Infinity });
const withEvent = (options) => clip('walk', { events: { 1() {} }, ...options });

/** Each does something `n` times over, from start to end. */
const operations = {
  'warps on one grid': (animator, n, grid = tinyGrid(), ripple = warps.ripple()) =>
    upTo(n, () => animator.play(grid, ripple)),
  'warps that end above an endless one'(animator, n, grid = tinyGrid()) {
    animator.play(grid, warps.ripple({ repeat: Infinity }));
    upTo(n, (index) => animator.play(grid, index % 3 ? warps.flipX() : warps.pageTurn()));
  },
  'warps, and a reset'(animator, n, grid = tinyGrid()) {
    upTo(n, () => animator.play(grid, warps.flipX()));
    grid.reset();
  },
  'the steps of a warp': (animator, n) =>
    animator.play(tinyGrid(), parallel(upTo(n, () => warps.lens({ envelope: 'quad.in' })))),
  'grids, stopped one by one'(animator, n, ripple = warps.ripple()) {
    for (const playback of upTo(n, () => animator.play(tinyGrid(), ripple))) playback.stop();
  },
  'the vertices of a grid': (animator, n) =>
    animator.play(
      new Grid({ width: 1, height: 1, columns: 20, rows: n, tiled: true, normals: true }),
      warps.shuffleTiles(),
    ),
  'clips that replace each other': (animator, n, group = crowdOf(1)) =>
    upTo(n, () => animator.play(group, loop)),
  'a clip for each instance, replaced, sought and stopped one by one'(animator, n, crowd = crowdOf(16 * n)) {
    upTo(n, (index) => animator.play(crowd, loop, { only: 16 * index }));
    animator.advance(10);
    const playbacks = upTo(n, (index) => animator.play(crowd, loop, { only: 16 * index, paused: true }));
    for (const playback of playbacks) playback.seek(100);
    for (const playback of playbacks) playback.stop();
  },
  'a clip with an event for each instance': (animator, n, crowd = crowdOf(16 * n)) =>
    upTo(n, (index) => animator.play(crowd, withEvent(), { only: 16 * index })),
  'one play with a clip for each instance, replaced'(animator, n, crowd = crowdOf(16 * n)) {
    animator.play(parallel(upTo(n, (index) => on(crowd, withEvent(), { only: 16 * index }))));
    animator.advance(100);
    animator.play(crowd, loop);
  },
  'a sequence of different clips'(animator, n) {
    const group = new SpriteGroup({
      sheet: sheetNamed(upTo(n, (index) => `c${index}x_0`)),
      layers: { body: '{clip}_' },
    });
    animator.play(group, sequence(upTo(n, (index) => clip(`c${index}x`))));
  },
  'the instances of a crowd'(animator, n, crowd = crowdOf(50 * n)) {
    animator.play(crowd, loop, { stagger: 0.01 });
    animator.advance(500);
    return [crowd.matrices, crowd.positions];
  },
  'layers, set, read and removed'(animator, n, names = upTo(n, (index) => `l${index}x`)) {
    const group = new SpriteGroup({ sheet: sheetNamed(names.map((name) => `${name}_walk_0`)) });
    for (const name of names) group.setLayer(name, `${name}_{clip}_`);
    const read = [group.layers.map((name) => group.frame(name)), group.positions];
    for (const name of names) group.removeLayer(name);
    return read;
  },
  'split layers': (animator, n) =>
    new SpriteGroup({
      sheet: sheetNamed(
        upTo(n, (index) => `hero (l${index}) 0.png`),
        { layerOf: (name) => name },
      ),
    }).positions,
  followers(animator, n, group = crowdOf(1)) {
    upTo(n, () => group.attach({ position: { x: 0, y: 0 } }));
    animator.play(group, loop);
  },
};

/** The processor time of the cheapest of a few runs, which leaves out compiling and other processes. */
function cost(operation, n, runs) {
  const costs = upTo(runs, () => {
    const animator = new Animator();
    const before = process.cpuUsage();
    operation(animator, n);
    for (const step of [10, 500, 600, 10]) animator.advance(step);
    animator.cancel();
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  return Math.min(...costs);
}

const MOST_GROWTH = 40;

test.each(Object.entries(operations))('%s', (_, operation) => {
  // Below a millisecond, the clock is too coarse.
  const growth = () => cost(operation, 3000, 1) / Math.max(cost(operation, 300, 2), 1000);
  // A collection can spoil one try, but a quadratic cost spoils them all.
  let least = Infinity;
  for (let tries = 0; tries < 4 && least >= MOST_GROWTH; tries++) least = Math.min(least, growth());
  expect(least).toBeLessThan(MOST_GROWTH);
});

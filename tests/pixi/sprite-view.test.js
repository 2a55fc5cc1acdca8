// A group's view, in the real PixiJS. pixels.test.js draws it.
import { Texture as ThreeTexture } from 'three';
import { SpriteGroup, clip, moveTo, parseSheet } from 'tweenwarp';
import { spriteMesh } from 'tweenwarp/three';
import { reactive } from 'vue';
import { animator, pixi } from '../hosts/support.js';
import { fixture, upTo } from '../sprites/sheets.js';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const { spriteView } = await import('tweenwarp/pixi');
const { Container, Sprite, Spritesheet, Texture, TextureSource } = pixi;

const atlas = () => new Texture({ source: new TextureSource({ width: 128, height: 16 }) });

async function spritesheetOf(names, meta, listed = false) {
  const frames = names.map((filename, at) => ({ filename, frame: { x: 16 * at, y: 0, w: 16, h: 8 } }));
  const data = {
    frames: listed ? frames : Object.fromEntries(frames.map((each) => [each.filename, each])),
    meta: { ...meta },
  };
  const spritesheet = new Spritesheet(atlas(), data);
  await spritesheet.parse();
  return spritesheet;
}

const NAMES = ['body', 'hat'].flatMap((layer) => upTo(3, (at) => `${layer}_walk_${at}`));
const robots = await spritesheetOf(NAMES);
const robot = (hat, settings) =>
  new SpriteGroup({
    sheet: parseSheet(robots),
    layers: { body: 'body_{clip}_', hat: { clips: 'hat_{clip}_', ...hat } },
    ...settings,
  });
const labelsOf = (view) => view.children.filter(({ visible }) => visible).map(({ texture }) => texture.label);
const placeOf = (object) => Object.values(object.getGlobalPosition());

test('it shows the spritesheet’s own textures, in step and in order, with no call', () => {
  const group = robot({ zOrder: [1, -1] });
  const view = spriteView(reactive(group), robots);
  expect(view.children[0].texture).toBe(robots.textures.body_walk_0);
  expect(labelsOf(view)).toEqual(['body_walk_0', 'hat_walk_0']);
  animator.play(group, clip('walk', { fps: 10 }));
  animator.advance(200);
  expect(labelsOf(view)).toEqual(['hat_walk_2', 'body_walk_2']);
});

test('layers come and go, and keep what is set on their sprites', () => {
  const group = robot();
  const view = spriteView(group, robots);
  const own = view.addChild(new Sprite(robots.textures.hat_walk_2));
  view.getChildByLabel('hat').tint = 0xff0000;
  group.setLayer('hat', { visible: false }).setLayer('twin', 'body_{clip}_');
  expect(labelsOf(view)).toEqual(['body_walk_0', 'body_walk_0', 'hat_walk_2']);
  group.setLayer('hat', { visible: true }).removeLayer('body');
  expect(view.children.map(({ label, tint }) => [label, tint])).toEqual([
    ['hat', 0xff0000],
    ['twin', 0xffffff],
    [own.label, 0xffffff],
  ]);
});

test('a layer and an attached object lie where a child of a container would', () => {
  const random = seeded(5);
  const group = robot({ offset: [3, 7] });
  const [early, late] = [new Container(), new Container()];
  group.attach(early, { offset: [3, 7] });
  const view = spriteView(group, robots);
  group.attach(late, { offset: [3, 7] });
  expect([placeOf(early), placeOf(late)]).toEqual([
    [3, -7],
    [3, -7],
  ]);
  const twin = new Container();
  const child = twin.addChild(new Container({ x: 3, y: -7 }));
  for (let round = 0; round < 30; round++) {
    const [x, y, rotation, across, down] = upTo(5, () => random.between(-5, 5));
    const flipX = random.chance(0.5);
    Object.assign(group, { position: { x, y }, rotation, scale: { x: across, y: down }, flipX });
    Object.assign(twin, { x, y, rotation, scale: { x: flipX ? -across : across, y: down } });
    for (const object of [view.getChildByLabel('hat'), early, late])
      expectClose(
        [...object.getGlobalTransform().toArray()],
        [...child.getGlobalTransform().toArray()],
        1e-4,
      );
  }
});

test('pose steps on the group count y downward, within the view’s own place', () => {
  const group = robot();
  const view = spriteView(group, robots);
  view.position.set(100, 200);
  animator.play(group, moveTo({ x: 10, y: 40 }));
  animator.advance(500);
  expect(placeOf(view.children[0])).toEqual([105, 220]);
});

test.each([1, 2])('a slice is where the picture shows it, at a scale of %i', async (scale) => {
  const slices = [{ name: 'hand', keys: [{ frame: 0, bounds: { x: 12, y: 0, w: 4, h: 2 } }] }];
  const spritesheet = await spritesheetOf(
    ['hero 0.aseprite'],
    { app: 'https://www.aseprite.org/', slices, scale: `${scale}` },
    true,
  );
  const group = new SpriteGroup({ sheet: parseSheet(spritesheet) });
  const view = spriteView(group, spritesheet);
  const muzzle = new Container();
  group.attach(muzzle, { offset: 'hand' });
  const { x, y, width, height } = view.getBounds();
  expect([width, height]).toEqual([16 / scale, 8 / scale]);
  expect(placeOf(muzzle)).toEqual([x + (14 / 16) * width, y + (1 / 8) * height]);
});

test('Aseprite’s inner padding is no part of a picture', async () => {
  const spritesheet = new Spritesheet(atlas(), JSON.parse(fixture('knight.json')));
  await spritesheet.parse();
  const group = new SpriteGroup({ sheet: parseSheet(spritesheet) });
  const sword = spriteView(group, spritesheet).children[1];
  animator.play(group, clip('swing'), { paused: true }).seek(60);
  expect(sword.texture.frame).toMatchObject({ x: 1, y: 17, width: 6, height: 4 });
  expect(sword.texture.trim).toMatchObject({ x: 9, y: 3, width: 6, height: 4 });
});

test('sheets whose frames have the same names are told apart, by image or by order', async () => {
  const names = ['walk_0', 'walk_1'];
  for (const [first, second, order] of [
    [{ image: 'a.png' }, { image: 'b.png' }, -1],
    [{}, {}, 1],
  ]) {
    const pages = [await spritesheetOf(names, first), await spritesheetOf(names, second)];
    const [body, hat] = pages.map((page) => ({ sheet: parseSheet(page), clips: '{clip}_' }));
    const view = spriteView(
      new SpriteGroup({ layers: { body, hat } }),
      order < 0 ? [pages[1], pages[0]] : pages,
    );
    expect(view.children.map(({ texture }) => texture.uid)).toEqual(
      pages.map(({ textures }) => textures.walk_0.uid),
    );
  }
});

test('the pages of a multipack are found from the first', async () => {
  const pages = [await spritesheetOf(['go_0']), await spritesheetOf(['go_1'])];
  pages[0].linkedSheets = [pages[1]];
  const group = new SpriteGroup({ sheet: parseSheet(pages[0]), layers: { all: '{clip}_' } });
  const view = spriteView(group, pages[0]);
  animator.play(group, clip('go'));
  animator.advance(1000);
  expect(view.children[0].texture).toBe(pages[1].textures.go_1);
});

test('a layer without textures is an error once, and the rest plays on', async () => {
  const group = robot();
  const view = spriteView(group, robots);
  animator.play(group, clip('walk', { fps: 10 }));
  const sheet = parseSheet(await spritesheetOf(['axe_walk_0']));
  expect(() => group.setLayer('axe', { sheet, clips: 'axe_{clip}_' })).toThrow(
    'no texture for the frame "axe_walk_0"',
  );
  animator.advance(100);
  expect(labelsOf(view)).toEqual(['body_walk_1', 'hat_walk_1']);
});

test('a destroyed view or follower is let go, and another view goes on', () => {
  const group = robot();
  const texture = atlas();
  const [first, follower] = [spriteView(group, texture), new Container()];
  group.attach(follower);
  const play = animator.play(group, clip('walk', { fps: 10 }));
  first.destroy({ children: true, texture: true });
  follower.destroy();
  const second = spriteView(group, texture);
  expect(second.children.map((sprite) => sprite.texture.destroyed)).toEqual([false, false]);
  animator.advance(100);
  expect([play.state, ...labelsOf(second)]).toEqual(['playing', 'body_walk_1', 'hat_walk_1']);
});

test('an empty crowd is an empty view', () => {
  expect(spriteView(robot({}, { count: 0 }), robots).children).toEqual([]);
});

test.each([
  [() => spriteView(new Container(), robots), 'group must be a SpriteGroup'],
  [() => spriteView(robot(), robots.textures), 'must be a Spritesheet or a Texture of PixiJS'],
  [() => spriteView(robot(), []), 'no texture for the frame "body_walk_0"'],
  [() => spriteView(robot(), new Spritesheet(atlas(), robots.data)), 'await its parse()'],
  [() => spriteView(robot(), new ThreeTexture()), 'use spriteMesh from tweenwarp/three'],
  [() => spriteMesh(robot(), robots), 'use spriteView from tweenwarp/pixi'],
  [() => spriteMesh(robot(), atlas()), 'use spriteView from tweenwarp/pixi'],
  [() => animator.play(spriteView(robot(), robots), clip('walk')), 'a SpriteGroup, which spriteView'],
])('%s says: %s', (call, message) => expect(call).toThrow(message));

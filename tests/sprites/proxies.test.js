import { produce } from 'immer';
import { Texture } from 'three';
import { Animator, SpriteGroup, clip, diagnostics, moveTo, parseSheet } from 'tweenwarp';
import { spriteMesh } from 'tweenwarp/three';
import { stores } from '../support/stores.js';
import { sheetOf, shown } from './sheets.js';

const freshSheet = () => sheetOf({ body_walk: 6, body_hit: 3, belt_walk: 6, axe_walk: 6 });
const layers = () => ({ body: 'body_{clip}_', belt: { clips: 'belt_{clip}_', offset: [1, 2] } });
const loop = (name) => clip(name, { fps: 10, repeat: Infinity });

describe.each(Object.entries(stores))('kept in %s', (name, keep) => {
  test('a group is one with its raw self', () => {
    const { usedBytes } = diagnostics();
    const [animator, group] = [new Animator(), new SpriteGroup({ sheet: freshSheet(), layers: layers() })];
    const hit = animator.play(group, loop('hit'));
    animator.advance(100);
    const kept = keep(group);
    animator.play(kept, loop('walk'));
    animator.play(kept, moveTo([10, 0, 0]));
    animator.advance(500);
    expect([hit.state, shown(kept), shown(group), kept.clip]).toEqual([
      'stopped',
      'walk 5',
      'walk 5',
      'walk',
    ]);
    // The frames are 8 wide, about their middle.
    expect([kept.positions[0], group.positions[12], kept.version]).toEqual([1, 2, group.version]);
    animator.stop(group);
    expect([animator.idle, diagnostics().usedBytes]).toEqual([true, usedBytes]);
  });

  test('its layers and followers change through either', () => {
    const sheet = keep(freshSheet());
    const group = new SpriteGroup(keep({ sheet, layers: layers() }));
    const follower = new SpriteGroup({ sheet });
    const kept = keep(group);
    kept.setLayer('axe', keep({ clips: 'axe_{clip}_', zOrder: [-1] })).setLayer('belt', { zOrder: -2 });
    expect([group.layers, group.offset('belt')]).toEqual([['belt', 'axe', 'body'], { x: 1, y: 2 }]);
    group.removeLayer('belt');
    expect([kept.layers, kept.positions.length]).toEqual([['axe', 'body'], 24]);
    kept.attach(keep(follower), { offset: [3, 0] });
    kept.position.x = 4;
    kept.flipX = true;
    expect([follower.position.x, follower.flipX]).toEqual([1, true]);
    group.detach(follower).position.x = 9;
    expect(follower.position.x).toBe(1);
  });

  test('a mesh follows a group, and gives its sheet the size of a texture', () => {
    const frames = [0, 2].map((x) => ({ filename: `go_${x}`, frame: { x, y: 0, w: 2, h: 2 } }));
    const group = new SpriteGroup({ sheet: keep(parseSheet({ frames })), layers: { a: '{clip}_' } });
    const mesh = keep(spriteMesh(keep(group), new Texture({ width: 4, height: 4 })));
    new Animator().play(group, loop('go'), { paused: true }).seek(100);
    mesh.updateMatrixWorld();
    expect([...mesh.geometry.attributes.uv.array]).toEqual([0.5, 0.5, 1, 0.5, 0.5, 1, 1, 1]);
    expect([...group.uvs]).toEqual([...mesh.geometry.attributes.uv.array]);
  });

  test('a sheet has the same images raw and kept, unless the store copies it', () => {
    const sheet = freshSheet();
    const group = new SpriteGroup({ sheet, layers: layers() });
    group.setLayer('axe', { sheet: keep(sheet), clips: 'axe_{clip}_' });
    new Animator().play(group, loop('walk'), { paused: true }).seek(0);
    const { geometry } = spriteMesh(group, [new Texture(), new Texture()]);
    expect(geometry.groups).toHaveLength(name === 'MobX' ? 2 : 1);
  });
});

test('a group made from Immer’s drafts outlives them', () => {
  const { group } = produce({ sheet: freshSheet(), layers: layers() }, (draft) => {
    draft.group = new SpriteGroup({ sheet: draft.sheet, layers: draft.layers });
  });
  new Animator().play(group, loop('walk'), { paused: true }).seek(200);
  group.setLayer('belt', { zOrder: 1 });
  expect([shown(group), group.offset('belt')]).toEqual(['walk 2', { x: 1, y: 2 }]);
});

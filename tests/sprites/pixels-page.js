// The browser's half of pixels.test.js.
import { Container, Sprite, Spritesheet, Texture, autoDetectRenderer } from 'pixi.js';
import {
  CanvasTexture,
  NearestFilter,
  OrthographicCamera,
  SRGBColorSpace,
  Scene,
  WebGLRenderer,
} from 'three';
import { Animator, SpriteGroup, clip, parseSheet } from 'tweenwarp';
import { spriteMesh } from 'tweenwarp/three';
import { FRAMES, HEIGHT, WIDTH, asJson, asLibgdx, asPlist, asStarling, pack, pen } from './packed-atlas.js';

const VIEW = 64;
const POSES = [
  { flipX: false, rotation: 0 },
  { flipX: true, rotation: 0 },
  { flipX: true, rotation: Math.PI / 2 },
];

function pixelsOf(draw) {
  const view = pen(VIEW, VIEW);
  draw(view);
  return view.getImageData(0, 0, VIEW, VIEW).data;
}

const differing = (a, b) => a.filter((value, at) => Math.abs(value - b[at]) > 2).length;

function drawOriginal({ original, anchor }, { flipX, rotation }) {
  return pixelsOf((view) => {
    view.translate(VIEW / 2, VIEW / 2);
    view.rotate(-rotation);
    view.scale(flipX ? -1 : 1, 1);
    view.drawImage(original, -anchor.x * WIDTH, -anchor.y * HEIGHT);
  });
}

/** One mesh draws every frame in turn, so a late upload would show. */
function threeDrawer(renderer, atlas, file, flipY, matrixWorldAutoUpdate = true) {
  const group = new SpriteGroup({ sheet: parseSheet(file), layers: { a: 'a_{clip}_', b: 'a_{clip}_' } });
  const play = new Animator().play(group, clip('go', { fps: 1 }), { paused: true });
  const filters = { magFilter: NearestFilter, minFilter: NearestFilter };
  const texture = Object.assign(new CanvasTexture(atlas), filters, { flipY, colorSpace: SRGBColorSpace });
  const scene = new Scene().add(spriteMesh(group, texture));
  scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
  const camera = new OrthographicCamera(-VIEW / 2, VIEW / 2, VIEW / 2, -VIEW / 2, -1, 1);
  return (index, pose) => {
    play.seek(1000 * index);
    Object.assign(group, pose);
    renderer.render(scene, camera);
    return pixelsOf((view) => view.drawImage(renderer.domElement, 0, 0));
  };
}

async function pixiDrawer(atlas, file) {
  const renderer = await autoDetectRenderer({
    width: VIEW,
    height: VIEW,
    backgroundAlpha: 0,
    preference: 'webgl',
  });
  const texture = Texture.from(atlas);
  texture.source.scaleMode = 'nearest';
  const textures = await new Spritesheet(texture, file).parse();
  return ({ name }, { flipX, rotation }) => {
    const stage = new Container();
    const sprite = stage.addChild(new Sprite(textures[name]));
    sprite.position.set(VIEW / 2);
    sprite.rotation = -rotation;
    sprite.scale.x = flipX ? -1 : 1;
    renderer.render(stage);
    return pixelsOf((view) => view.drawImage(renderer.canvas, 0, 0));
  };
}

/** For each frame in each pose, how many colour values differ. */
export async function compareAll() {
  const { atlas, frames } = pack();
  const renderer = new WebGLRenderer({ alpha: true });
  renderer.setSize(VIEW, VIEW);
  const fromJson = threeDrawer(renderer, atlas, JSON.stringify(asJson(frames)), true);
  const fromPlist = threeDrawer(renderer, atlas, asPlist(frames), true);
  const unflipped = threeDrawer(renderer, atlas, asJson(frames), false);
  const frozenScene = threeDrawer(renderer, atlas, asJson(frames), true, false);
  const fromStarling = threeDrawer(renderer, atlas, asStarling(frames), true);
  const fromLibgdx = threeDrawer(renderer, pack({ anticlockwise: true }).atlas, asLibgdx(frames), true);
  const pixi = await pixiDrawer(atlas, asJson(frames));
  return POSES.flatMap((pose) =>
    frames.map((frame, index) => {
      const original = drawOriginal(frame, pose);
      const ours = fromJson(index, pose);
      return {
        rotated: frame.rotated,
        calls: renderer.info.render.calls,
        opaque: ours.filter((value, at) => at % 4 === 3 && value === 255).length,
        fromAnother: differing(ours, drawOriginal(frames[(index + 1) % FRAMES], pose)),
        json: differing(ours, original),
        plist: differing(fromPlist(index, pose), original),
        starling: differing(fromStarling(index, pose), original),
        libgdx: differing(
          fromLibgdx(index, pose),
          drawOriginal({ ...frame, anchor: { x: 0.5, y: 0.5 } }, pose),
        ),
        unflipped: differing(unflipped(index, pose), original),
        frozenScene: differing(frozenScene(index, pose), original),
        pixi: differing(ours, pixi(frame, pose)),
      };
    }),
  );
}

// The browser's half of pixels.test.js.
import {
  Container,
  MeshPlane,
  Particle,
  ParticleContainer,
  Spritesheet,
  Texture,
  autoDetectRenderer,
} from 'pixi.js';
import * as THREE from 'three';
import { Animator, Grid, SpriteGroup, clip, colorTo, fadeTo, moveTo, parallel, parseSheet } from 'tweenwarp';
import { rotate, scaleTo, translate, warps } from 'tweenwarp';
import { spriteView, warpable } from 'tweenwarp/pixi';
import { gridGeometry } from 'tweenwarp/three';
import { HEIGHT, WIDTH, asJson, asLibgdx, asPlist, pack, pen } from '../sprites/packed-atlas.js';

const VIEW = 256;
const MIDDLE = VIEW / 2;

function pixelsOf(draw) {
  const view = pen(VIEW, VIEW);
  draw(view);
  return view.getImageData(0, 0, VIEW, VIEW).data;
}

function differing(a, b, tolerance = 2) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    if ([0, 1, 2, 3].some((part) => Math.abs(a[at + part] - b[at + part]) > tolerance)) count++;
  return count;
}

let renderer;

function render(stage) {
  renderer.render(stage);
  return pixelsOf((view) => view.drawImage(renderer.canvas, 0, 0));
}

function textureOf(canvas) {
  const texture = Texture.from(canvas, true);
  texture.source.scaleMode = 'nearest';
  return texture;
}

/** Four colours, so that a mirrored or hidden part shows. */
function quarters(width, height) {
  const picture = pen(width, height);
  ['red', 'lime', 'blue', 'yellow'].forEach((colour, at) => {
    picture.fillStyle = colour;
    picture.fillRect(((at % 2) * width) / 2, ((at >> 1) * height) / 2, width / 2, height / 2);
  });
  return picture.canvas;
}

const WARPS = {
  liquid: warps.liquid({ amplitude: 6 }),
  waves: warps.waves({ amplitude: 5 }),
  waves3d: warps.waves3d({ amplitude: 20 }),
  ripple: warps.ripple({ amplitude: 60, radius: 100, wavelength: 60 }),
  lens: warps.lens({ radius: 90 }),
  twirl: warps.twirl(),
  flipX: warps.flipX(),
  flipY: warps.flipY(),
  pageTurn: warps.pageTurn(),
  // Its folded part comes first among the triangles, and yet lies in front.
  fold: warps.custom(foldLeftOver),
};

function foldLeftOver(positions) {
  for (let at = 0; at < positions.length; at += 3) {
    const beyond = 48 - positions[at];
    if (beyond > 0) positions.set([48 + beyond, positions[at + 1], beyond / 2], at);
  }
}

/** Against three.js, which has a depth buffer. A plane of up to 100 vertices is drawn in a batch. */
function compareWarps() {
  const [width, height, perspective] = [108, 72, 300];
  const picture = quarters(width, height);
  const three = new THREE.WebGLRenderer({ alpha: true });
  three.setSize(VIEW, VIEW);
  const camera = new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(MIDDLE / perspective), 1, 10, 1000);
  camera.position.set(width / 2, height / 2, perspective);
  const map = Object.assign(new THREE.CanvasTexture(picture), {
    magFilter: THREE.NearestFilter,
    minFilter: THREE.NearestFilter,
  });
  const material = new THREE.MeshBasicMaterial({ map, side: THREE.DoubleSide });
  return [10, 37].flatMap((vertices) => {
    const grid = new Grid({ width, height, columns: vertices - 1, rows: vertices - 1 });
    const mesh = new THREE.Mesh(gridGeometry(grid), material);
    const stage = new Container();
    const plane = stage.addChild(
      new MeshPlane({ texture: textureOf(picture), verticesX: vertices, verticesY: vertices }),
    );
    plane.position.set(MIDDLE - width / 2, MIDDLE - height / 2);
    const rest = render(stage);
    return Object.entries(WARPS).map(([name, motion]) => {
      const animator = new Animator();
      for (const target of [grid, warpable(plane, { perspective })]) animator.play(target, motion);
      animator.advance(270);
      three.render(mesh, camera);
      const [ours, theirs] = [render(stage), pixelsOf((view) => view.drawImage(three.domElement, 0, 0))];
      animator.cancel();
      return {
        name,
        vertices,
        moved: differing(ours, rest),
        wrong: differing(ours, theirs),
        left: differing(render(stage), rest),
      };
    });
  });
}

const POSES = [
  { flipX: false, rotation: 0 },
  { flipX: true, rotation: 0 },
  { flipX: true, rotation: Math.PI / 2 },
];
const OFFSET = { x: 5, y: 9 };

/** A crowd of two with two layers, against the unpacked originals on a canvas. */
function compareView(file, source, frames, anchored = true) {
  const layers = { a: 'a_{clip}_', b: { clips: 'a_{clip}_', offset: OFFSET } };
  const group = new SpriteGroup({ sheet: parseSheet(file), layers, count: 2 });
  const stage = new Container();
  stage.addChild(spriteView(group, source));
  const animator = new Animator();
  const play = animator.play(group, clip('go', { fps: 1, repeat: Infinity }), {
    paused: true,
    stagger: [1000, 0],
  });
  const move = animator.play(
    group.matrices,
    translate((index) => [0, 600 * index, 0], { duration: 6000 }),
    { paused: true },
  );
  return POSES.flatMap((pose) =>
    frames.map((_, index) => {
      Object.assign(group, pose, { position: { x: 100, y: 120 } });
      play.seek(1000 * (index + 1));
      move.seek(100 * index);
      const expected = pixelsOf((view) => {
        view.translate(100, 120);
        view.rotate(pose.rotation);
        view.scale(pose.flipX ? -1 : 1, 1);
        for (const instance of [0, 1]) {
          const { original, anchor } = frames[(index + instance) % frames.length];
          const [left, top] = anchored ? [anchor.x * WIDTH, anchor.y * HEIGHT] : [WIDTH / 2, HEIGHT / 2];
          view.translate(0, 10 * index * instance);
          view.drawImage(original, -left, -top);
          view.drawImage(original, OFFSET.x - left, -OFFSET.y - top);
        }
      });
      return {
        drawn: differing(
          expected,
          pixelsOf(() => {}),
        ),
        wrong: differing(render(stage), expected),
      };
    }),
  );
}

async function compareViews() {
  const { atlas, frames } = pack();
  const spritesheet = new Spritesheet(textureOf(atlas), asJson(frames));
  await spritesheet.parse();
  return {
    spritesheet: compareView(spritesheet, spritesheet, frames),
    plist: compareView(asPlist(frames), textureOf(atlas), frames),
    libgdx: compareView(asLibgdx(frames), textureOf(pack({ anticlockwise: true }).atlas), frames, false),
  };
}

function compareParticles() {
  const white = pen(4, 2);
  white.fillStyle = 'white';
  white.fillRect(0, 0, 4, 2);
  const texture = textureOf(white.canvas);
  const particles = [0, 1, 2].map(() => new Particle({ texture }));
  const dynamicProperties = { position: true, vertex: true, rotation: true, color: true };
  const stage = new Container();
  stage.addChild(new ParticleContainer({ particles, dynamicProperties })).update();
  render(stage);
  const animator = new Animator();
  const steps = [
    moveTo((index) => [50 + 40 * index, 30, 0]),
    rotate(Math.PI / 2),
    scaleTo([5, 3, 1]),
    colorTo('blue'),
    fadeTo(0.6),
  ];
  animator.play(particles, parallel(steps));
  animator.advance(1000);
  const expected = pixelsOf((view) => {
    view.fillStyle = 'rgb(0 0 255 / 60%)';
    for (const x of [50, 90, 130]) view.fillRect(x - 6, 30, 6, 20);
  });
  return differing(render(stage), expected);
}

export async function compareAll() {
  renderer = await autoDetectRenderer({ width: VIEW, height: VIEW, backgroundAlpha: 0, preference: 'webgl' });
  return { warps: compareWarps(), views: await compareViews(), particles: compareParticles() };
}

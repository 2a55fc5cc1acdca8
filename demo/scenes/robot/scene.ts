import { Animator, type Sheet, type SpriteGroup, parseSheet } from 'tweenwarp';
import { type Stage, attribute, indexes, program, seededRandom, texture, webgl } from '../../kit/index.js';
import { packAtlas } from './atlas.js';
import { arm, attack, director, march, robots } from './motion.js';

const most = 20_000;
/** What must be in view, in the hero's pixels, and the band behind it where the crowd stands. */
const view = { width: 560, height: 430, ground: 26 };
const band = { width: 1000, bottom: 150, height: 190 };

const vertexShader = `
  in vec3 position;
  in vec2 uv;
  uniform vec4 view;
  out vec2 place;
  void main() {
    gl_Position = vec4(view.xy * position.xy + view.zw, 0, 1);
    place = vec2(uv.x, 1.0 - uv.y);
  }`;
const fragmentShader = `
  in vec2 place;
  uniform sampler2D atlas;
  uniform float light;
  out vec4 pixel;
  void main() {
    pixel = texture(atlas, place) * vec4(vec3(light), 1);
  }`;

/** Rows from the back to the front, so that the nearer are drawn later. */
function muster(sheet: Sheet, count: number): SpriteGroup {
  const crowd = robots(sheet, count);
  const rows = Math.ceil(Math.sqrt((0.8 * count * band.height) / band.width));
  const columns = Math.ceil(count / rows);
  const size = Math.min(band.width / columns / 135, 0.4);
  for (let index = 0; index < count; index++) {
    const row = Math.floor(index / columns);
    const x = (((index % columns) + 0.25 + (row % 2) / 2) / columns - 0.5) * band.width;
    const y = band.bottom + (1 - (row + 1) / rows) * band.height;
    crowd.matrices.set([size, 0, 0, 0, 0, size, 0, 0, 0, 0, 1, 0, x, y], 16 * index);
  }
  return crowd;
}

function painter(stage: Stage, image: TexImageSource): (crowd: SpriteGroup, hero: SpriteGroup) => void {
  const gl = webgl(stage, { antialias: false });
  const shader = program(gl, vertexShader, fragmentShader);
  const uploadPositions = attribute(gl, shader, 'position', { size: 3 });
  const uploadUvs = attribute(gl, shader, 'uv', { size: 2 });
  const [viewAt, lightAt] = ['view', 'light'].map((name) => gl.getUniformLocation(shader, name));
  const corners = [0, 1, 2, 2, 1, 3];
  indexes(
    gl,
    new Uint32Array(6 * 5 * most).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]),
  );
  texture(gl, image);
  // Light enough for shadows to show.
  gl.clearColor(0.13, 0.16, 0.27, 1);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  stage.onResize((width, height) => {
    const zoom = 2 * Math.min(width / view.width, height / view.height);
    gl.uniform4f(viewAt, zoom / width, zoom / height, 0, ((view.ground - view.height / 2) * zoom) / height);
  });
  const draw = ({ positions, uvs }: SpriteGroup, light: number) => {
    uploadPositions(positions);
    uploadUvs(uvs);
    gl.uniform1f(lightAt, light);
    gl.drawElements(gl.TRIANGLES, positions.length / 2, gl.UNSIGNED_INT, 0);
  };
  return (crowd, hero) => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    draw(crowd, 0.6);
    draw(hero, 1);
  };
}

export default function robot(stage: Stage): void {
  const { controls } = stage;
  const { image, json } = packAtlas();
  const paint = painter(stage, image);
  const sheet = parseSheet(json);
  const animator = new Animator();
  const random = seededRandom();
  stage.onLeave(() => animator.stop());

  const hero = robots(sheet);
  const { setWalking, turnRound } = director(animator, hero);
  const gait = controls.choice('Gait', ['Walk', 'Idle'], 'Walk', (name) => setWalking(name === 'Walk'));
  controls.button('Turn', () => {
    gait.value = 'Idle';
    turnRound();
  });
  controls.button('Attack', () => {
    animator.play(hero, attack);
    const distance = (index: number) => Math.abs(crowd.matrices[16 * index + 12] - hero.position.x);
    animator.play(crowd, attack, { stagger: (index) => 200 + 1.5 * distance(index) });
  });
  const weapon = controls.select('Weapon', ['hammer', 'blade', 'blaster'], 'hammer', (name) => {
    for (const group of [hero, crowd]) arm(group, name);
  });
  const stutter = controls.switch('Stutter', false, () => {});

  let crowd: SpriteGroup;
  const recruit = (count: number) => {
    if (crowd) animator.stop(crowd);
    crowd = arm(muster(sheet, count), weapon.value);
    animator.play(crowd, march, { stagger: () => 1000 * random() }).seek(1000);
  };
  const count = stage.count(100, most);
  recruit(count);
  controls.count('Crowd', count, most, recruit);

  const measure = controls.meter('update');
  const readouts = ['body', 'belt', 'smoke'].map((layer) => ({
    layer,
    show: controls.readout(layer),
  }));
  let frozenUntil = 0;
  stage.onFrame((time) => {
    if (!stutter.value || time >= frozenUntil) {
      measure(() => animator.update(time));
      frozenUntil = time + 400 * random() ** 3;
    }
    for (const { layer, show } of readouts) show(hero.frame(layer)!.name.replace(/.*?_(.*)_/, '$1 '));
    paint(crowd, hero);
  });
}

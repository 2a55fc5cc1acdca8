import { type Playback, warps } from 'tweenwarp';
import { type Stage, texture, webgl } from '../../kit/index.js';
import { type Name, catalog, kindOf, makeGrid, names, viewOf } from './catalog.js';
import { optionControls, pictureInput } from './inputs.js';
import { warpPlayer } from './motion.js';
import { gridPainter } from './painter.js';
import { stamp } from './picture.js';

const duration = 3000;
/** The end is held this long before the warp plays again. */
const pause = 700;

export default function gallery(stage: Stage): void {
  const { canvas, controls } = stage;
  const gl = webgl(stage);
  let picture = texture(gl, stamp());
  const sheets = Object.fromEntries(
    (['fine', 'coarse', 'tiled'] as const).map((kind) => {
      const grid = makeGrid(kind);
      return [kind, { grid, paint: gridPainter(gl, grid) }];
    }),
  );
  const player = warpPlayer();
  const settings = structuredClone(catalog);
  const showCode = stage.listing('The warp on show');
  let name: Name = 'liquid';
  let time = 0;
  let playback: Playback | undefined;
  const sheet = () => sheets[kindOf(name)];
  const view = () => viewOf(name, canvas.width, canvas.height);

  const replay = () => {
    const options = { ...settings[name], duration };
    playback?.cancel();
    playback = player.show(sheet().grid, warps[name](options));
    const lines = Object.entries(options).map(([key, value]) => `  ${key}: ${JSON.stringify(value)},\n`);
    showCode(`warps.${name}({\n${lines.join('').replaceAll('"', "'")}});`);
  };
  const choose = (chosen: Name) => {
    name = chosen;
    // A still picture of the start would show nothing.
    time = stage.paused ? 0.4 * duration : 0;
    player.leave();
    showOptions(settings[name]);
    replay();
  };

  controls.select('Warp', names, name, choose);
  const scrubBar = controls.scrubBar('Time', duration, (ms) => (time = ms));
  const wireframe = controls.switch('Wireframe', false, () => {});
  pictureInput(stage, (image) => {
    gl.deleteTexture(picture);
    picture = texture(gl, image);
  });
  const showOptions = optionControls(controls, (key, value) => {
    settings[name][key] = value;
    replay();
  });
  const measure = controls.meter('Warp and normals');
  choose(name);

  const point = ({ offsetX, offsetY }: PointerEvent) => {
    const { focus, zoom } = view();
    const units = canvas.width / canvas.clientWidth / zoom;
    player.pointer.x = focus[0] + (offsetX - canvas.clientWidth / 2) * units;
    player.pointer.y = focus[1] - (offsetY - canvas.clientHeight / 2) * units;
    const ripple = player.touch(sheet().grid);
    // While the clock stands still, it would never grow from nothing.
    if (stage.paused) ripple.seek(Math.max(ripple.time, 600));
  };
  canvas.addEventListener('pointermove', point);
  canvas.addEventListener('pointerdown', point);
  canvas.addEventListener('pointerleave', player.leave);
  stage.onLeave(() => player.animator.cancel());

  stage.onFrame((now, step) => {
    if (!scrubBar.held) time = (time + step) % (duration + pause);
    scrubBar.value = time;
    measure(() => playback?.seek(time));
    if (stage.paused) player.skipFade();
    player.animator.update(now);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    sheet().paint(view(), wireframe.value);
  });
}

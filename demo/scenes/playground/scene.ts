import { DirectionalLight, HemisphereLight, type Raycaster } from 'three';
import { Animator, type Playback, explain } from 'tweenwarp';
import { type Stage, element } from '../../kit/index.js';
import { threeView } from '../../kit/three.js';
import { longestMs, read, replace, toGltf } from './motion.js';
import { firstText, makeToys } from './toys.js';

/** What follows `#playground/` in a shared link is the motion's text. */
function linkedText(): string {
  return new URLSearchParams(location.hash.replace(/^[^/]*\/?/, '')).get('motion') ?? firstText;
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

export default function playground(stage: Stage): void {
  const { controls } = stage;
  const { scene, hoverRay, onTap, render } = threeView(stage, [0, 2.5, 9]);
  const toys = makeToys();
  const sun = new DirectionalLight(0xffffff, 2.4);
  sun.position.set(3, 6, 5);
  scene.add(sun, new HemisphereLight(0xdfe6ff, 0x4a3a6a, 1.6), toys);

  const animator = new Animator();
  let playback: Playback | undefined;
  let examined = toys.children[0];
  const span = () => (playback && playback.duration < Infinity ? playback.duration : longestMs);
  const examine = (ray?: Raycaster) =>
    (examined = ray?.intersectObjects(toys.children)[0]?.object ?? examined);

  /** Shows what goes wrong beside the text. */
  async function attempt(work: () => unknown): Promise<void> {
    try {
      editor.error = '';
      await work();
    } catch (error) {
      editor.error = (error as Error).message;
    }
  }
  const load = (text: string) =>
    attempt(() => {
      playback = replace(animator, text, toys, playback);
      bar.span(span());
    });

  const editor = controls.editor('Motion', linkedText(), (text) => void load(text));
  const bar = controls.scrubBar('Time', longestMs, (ms) => playback?.seek(ms));
  controls.button('Copy link', () => {
    history.replaceState(null, '', `#playground/${new URLSearchParams({ motion: editor.value })}`);
    void attempt(() => navigator.clipboard.writeText(location.href));
  });
  controls.button('Download JSON', () =>
    attempt(() => read(editor.value, toys) && download('motion.json', editor.value)),
  );
  // Fresh toys, since the clip starts from the state that they are in.
  controls.button('Download glTF', () =>
    attempt(async () => download('motion.gltf', JSON.stringify(await toGltf(editor.value, makeToys())))),
  );
  const showName = controls.readout('Explaining', 'var(--accent)');
  const showTable = stage.listing('explain(animator, toy)');

  onTap(examine);
  void load(editor.value);
  stage.onLeave(() => animator.cancel());
  stage.onFrame((_, step) => {
    if (step && !bar.held) {
      if (playback?.state === 'finished') playback.restart();
      animator.advance(step);
    } else animator.advance(0);
    examine(hoverRay());
    showName(examined.name);
    showTable(String(explain(animator, examined)));
    const time = playback?.time ?? 0;
    bar.value = time > span() ? time % span() : time;
    render();
  });
}

import { DirectionalLight, HemisphereLight, type Raycaster } from 'three';
import { Animator, type Playback, explain } from 'tweenwarp';
import { type Stage, element } from '../../kit/index.js';
import { discard, threeView } from '../../kit/three.js';
import { makeEditor } from './editor.js';
import { longestMs, play, read, toGltf } from './motion.js';
import { firstText, makeToys } from './toys.js';

/** What follows `#playground/` in a shared link is the motion's text. */
function linkedText(): string {
  return new URLSearchParams(location.hash.replace(/^[^/]*\/?/, '')).get('motion') ?? firstText;
}

async function copyLink(text: string): Promise<string> {
  history.replaceState(null, '', `#playground/${new URLSearchParams({ motion: text })}`);
  try {
    await navigator.clipboard.writeText(location.href);
    return 'The link is copied.';
  } catch {
    // There is no clipboard over plain HTTP, or without permission.
    return 'The link is in the address bar.';
  }
}

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

async function downloadJson(text: string): Promise<string> {
  read(text, makeToys());
  download('motion.json', 'application/json', text);
  return 'Saved as motion.json.';
}

async function downloadGltf(text: string): Promise<string> {
  const { gltf, lost } = await toGltf(text, makeToys());
  download('motion.gltf', 'model/gltf+json', JSON.stringify(gltf));
  return `Saved as motion.gltf${lost.length ? `, which cannot hold ${lost.join(', ')}` : ''}.`;
}

export default function playground(stage: Stage): void {
  const { controls } = stage;
  const { scene, hoverRay, onTap, render } = threeView(stage, [0, 2.2, 8]);
  const sun = new DirectionalLight(0xffffff, 2.4);
  sun.position.set(3, 6, 5);
  let toys = makeToys();
  scene.add(sun, new HemisphereLight(0xdfe6ff, 0x4a3a6a, 1.6), toys);

  const animator = new Animator();
  let playback: Playback | undefined;
  let examined = 0;
  const span = () => (playback && playback.duration < Infinity ? playback.duration : longestMs);

  function examine(ray?: Raycaster): void {
    const hit = ray?.intersectObjects(toys.children)[0];
    if (hit) examined = toys.children.indexOf(hit.object);
  }

  /** Each text gets toys of its own, so it starts as it will for whoever opens its link. */
  function show(fresh: typeof toys, next?: Playback): void {
    playback?.cancel();
    discard(toys);
    scene.add((toys = fresh));
    playback = next;
    bar.span(span());
    stage.redraw();
  }

  /** If the text is wrong, the last motion plays on. */
  function load(): void {
    try {
      const fresh = makeToys();
      show(fresh, play(animator, editor.text, fresh));
      editor.report();
    } catch (error) {
      editor.report(error);
    }
  }

  const editor = makeEditor(stage, linkedText(), load);
  const showName = controls.readout('Explaining', 'var(--accent)');
  const showTable = controls.monitor('Why the toy is where it is');
  const bar = controls.scrubBar('Time', longestMs, (ms) => playback?.seek(ms));
  bar.element.style.flexBasis = '100%';
  const actions = { 'Copy link': copyLink, 'Download JSON': downloadJson, 'Download glTF': downloadGltf };
  for (const [label, act] of Object.entries(actions)) {
    controls.button(label, () => act(editor.text).then(editor.report, editor.report));
  }

  function draw(step: number): void {
    if (step && !bar.held) {
      if (playback?.state === 'finished') playback.restart();
      animator.advance(step);
    } else animator.advance(0);
    render();
    examine(hoverRay());
    const toy = toys.children[examined];
    showName(toy.name);
    showTable(String(explain(animator, toy)));
    const time = playback?.time ?? 0;
    bar.value = time > span() ? time % span() : time;
  }

  onTap(examine);
  load();
  stage.onLeave(() => animator.cancel());
  stage.onFrame((_, step) => {
    try {
      draw(step);
    } catch (error) {
      // With `set`, a text can make a toy into something that three.js cannot draw.
      show(makeToys());
      editor.report(new Error(`The toys cannot be drawn after this motion: ${error}`));
    }
  });
}

// A real Canvas, in Chromium and on a server.
import { build } from 'esbuild';
import { root } from '../../scripts/toolchain/shell.js';
import { launchChromium } from '../support/chromium.js';
import { node } from '../package/project.js';

const APP = `
  import { Canvas } from '@react-three/fiber';
  import { StrictMode, createElement as h, useRef } from 'react';
  import { moveTo } from 'tweenwarp';
  import { useChase } from 'tweenwarp/react';

  function Box({ x }) {
    const ref = useRef(null);
    useChase(ref, moveTo({ x }), [x], { duration: 200 });
    return h('mesh', { ref, name: 'box' }, h('boxGeometry'), h('meshBasicMaterial', { color: 'red' }));
  }
  const app = (x, props) => h(StrictMode, null, h(Canvas, { style: { width: 64, height: 64 }, ...props }, h(Box, { x })));`;

const PAGE = `${APP}
  import { createRoot } from 'react-dom/client';

  const frames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
  async function open(frameloop) {
    const root = createRoot(document.body.appendChild(document.createElement('div')));
    let state;
    const show = (x) => root.render(app(x, { frameloop, onCreated: (created) => (state = created) }));
    show(0);
    while (!state?.scene.getObjectByName('box')) await frames(1);
    return { show, state, box: state.scene.getObjectByName('box'), renders: () => state.gl.info.render.frame };
  }
  globalThis.run = async () => {
    const [demand, never] = [await open('demand'), await open('never')];
    demand.show(1);
    never.show(2);
    while (demand.box.position.x !== 1) await frames(1);
    await frames(10);
    const settled = demand.renders();
    await frames(20);
    const untouched = never.box.position.x;
    for (const seconds of [0, 5]) never.state.advance(seconds);
    return { moved: settled > 1, idleRenders: demand.renders() - settled, untouched, advanced: never.box.position.x };
  };`;

test('a "demand" loop renders only while something moves, and a "never" loop follows advance', async () => {
  const { outputFiles } = await build({
    stdin: { contents: PAGE, resolveDir: root },
    bundle: true,
    write: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"development"' },
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.addScriptTag({ content: outputFiles[0].text });
    const result = await page.evaluate('run()');
    expect([result, errors]).toEqual([{ moved: true, idleRenders: 0, untouched: 0, advanced: 2 }, []]);
  } finally {
    await browser.close();
  }
});

test('a page with a Canvas renders on a server, and starts no core', async () => {
  const code = `${APP}
    import { renderToString } from 'react-dom/server';
    WebAssembly.Module = undefined;
    console.log(renderToString(app(1)));`;
  expect(await node(root, '--input-type=module', '--no-warnings', '-e', code)).toMatch('<canvas');
});

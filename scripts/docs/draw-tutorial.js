// Takes the picture of docs/tutorial.md from its own code: npm run build && node scripts/docs/draw-tutorial.js
import { join } from 'node:path';
import { launchChromium } from '../../tests/support/chromium.js';
import { withExamplePage } from '../../tests/support/example-page.js';
import { examplesOf } from '../../tests/support/markdown.js';
import { root } from '../toolchain/shell.js';

const CLICK_AND_WAIT = `
  renderer.setAnimationLoop(null);
  animator.advance(3000);
  renderer.render(scene, camera);
  dispatchEvent(new MouseEvent('click', { clientX: 410, clientY: 320 }));
  animator.advance(750);
  renderer.render(scene, camera);`;

const browser = await launchChromium();
try {
  await withExamplePage(browser, examplesOf('docs/tutorial.md')[0].code + CLICK_AND_WAIT, (page) =>
    page.screenshot({
      path: join(root, 'docs/images/tutorial.webp'),
      clip: { x: 0, y: 150, width: 800, height: 450 },
    }),
  );
} finally {
  await browser.close();
}

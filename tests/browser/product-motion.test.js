import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { gsap } from 'gsap';
import { PerspectiveCamera, Vector3 } from 'three';
import { Animator } from 'tweenwarp';
import { shownPart } from '../../scripts/site/catalog.js';
import * as twin from './product-gsap.js';
import { importScene, largestDifference, largestStep } from './scene-code.js';

const { makeRover, productPage } = await importScene('product', ['rover.ts', 'motion.ts']);
afterAll(() => gsap.ticker.sleep());

function setUp(start) {
  const [rover, camera, sections] = [makeRover(), new PerspectiveCamera(), []];
  camera.position.set(5, 2, 7);
  camera.lookAt(0, 0, 0);
  const numbers = () => [
    ...rover.parts.flatMap(({ position, material }) => [...position, material.opacity]),
    ...[camera.position, rover.marker.position, rover.body.material.color].flatMap((vector) => [...vector]),
  ];
  return { rover, camera, sections, numbers, ...start(camera, rover, (name) => sections.push(name)) };
}

test('the page shows what its GSAP twin shows at each section, and faces its subject', () => {
  const animator = new Animator({ onWarning: (message) => expect(message).toBeUndefined() });
  const ours = setUp((...scene) => productPage(animator, ...scene));
  gsap.ticker.remove(gsap.updateRoot);
  const origin = gsap.globalTimeline.time();
  const theirs = setUp(twin.productPage);
  const wait = (ms) => {
    for (let passed = 0; passed < ms; passed += 50) animator.update(animator.time + 50);
    gsap.updateRoot(origin + animator.time / 1000);
    expect(largestDifference(ours.numbers(), theirs.numbers())).toBeLessThan(1e-4);
  };
  animator.update(0);
  wait(2000);
  const { body, wheel, scout } = ours.rover;
  for (const [share, subject] of [
    [1 / 3, body],
    [1, scout],
    [2 / 3, wheel],
  ]) {
    for (const each of [ours, theirs]) {
      each.scroll(share);
      each.paint(share < 1 ? 'gold' : 'crimson');
      each.point(new Vector3(share, 1, -4));
    }
    wait(3000);
    const toSubject = subject.position.clone().sub(ours.camera.position);
    expect(ours.camera.getWorldDirection(new Vector3()).angleTo(toSubject)).toBeLessThan(1e-6);
  }
  expect(ours.sections.filter((name) => name !== 'Rover')).toEqual(['Inside', 'Wheel', 'Scout', 'Wheel']);
});

test('scrolling and painting in the middle of the entrance make nothing jump', () => {
  const animator = new Animator();
  const { scroll, paint, numbers, camera } = setUp((...scene) => productPage(animator, ...scene));
  const read = () => [...numbers(), ...camera.getWorldDirection(new Vector3())];
  animator.advance(0);
  for (const share of [0.2, 0.3, 0.1, 0.35]) {
    scroll(share);
    paint('gold');
    expect(largestStep(animator, 300, read)).toBeLessThan(1);
  }
});

test('the page’s code is no longer than its twin’s', () => {
  const length = (path, loader) =>
    transformSync(shownPart(readFileSync(path, 'utf8')), { loader, minifyWhitespace: true }).code.length;
  const twins = length('tests/browser/product-gsap.js', 'js');
  expect(length('demo/scenes/product/motion.ts', 'ts')).toBeLessThanOrEqual(twins);
});

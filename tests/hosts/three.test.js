// What three.js needs after a value has been written.
import { jest } from '@jest/globals';
import * as THREE from 'three';
import { colorTo, fadeTo, on, parallel, sequence, set, valuesTo, wait } from 'tweenwarp';
import { expectClose } from '../support/poses.js';
import { animator, frames, model, warnings } from './support.js';

const { Color, Euler, Mesh, MeshBasicMaterial, OrthographicCamera, PerspectiveCamera, Texture } = THREE;
const hex = ({ color }) => color.getHexString();

describe('a camera', () => {
  test.each([
    ...['fov', 'zoom', 'near', 'far', 'aspect', 'filmOffset'].map((key) => [key, PerspectiveCamera]),
    ...['left', 'right', 'top', 'bottom', 'zoom'].map((key) => [key, OrthographicCamera]),
  ])('shows its %s', (key, Camera) => {
    const camera = new Camera();
    const expected = Object.assign(new Camera(), { [key]: 7 });
    expected.updateProjectionMatrix();
    animator.play({ camera }, valuesTo({ camera: { [key]: 7 } }));
    animator.advance(1000);
    expect(camera.projectionMatrix).toEqual(expected.projectionMatrix);
  });

  test('is updated once a frame, before onUpdate, and only when it has to be', () => {
    const camera = new PerspectiveCamera(50);
    const update = jest.spyOn(camera, 'updateProjectionMatrix');
    const seen = [];
    const onUpdate = () => seen.push(update.mock.calls.length);
    animator.play(camera, valuesTo({ fov: 20, far: 10 }, { duration: 300 }), { onUpdate });
    animator.play(camera, valuesTo({ zoom: 2 }, { duration: 300 }));
    animator.play(camera, valuesTo({ focus: 2 }));
    frames(6, 100);
    expect(seen).toEqual([1, 2, 3]);
    expect(update).toHaveBeenCalledTimes(3);
  });

  test('shows a seek and a cancel at once', () => {
    const camera = new PerspectiveCamera(50);
    const play = animator.play(camera, valuesTo({ fov: 20 }), { paused: true });
    play.seek(500);
    expect(camera.projectionMatrix).toEqual(new PerspectiveCamera(35).projectionMatrix);
    play.cancel();
    expect(camera.projectionMatrix).toEqual(new PerspectiveCamera(50).projectionMatrix);
  });
});

describe('an upload is flagged once a frame', () => {
  const array = { 0: 5, 2: 1 };
  test.each([
    ['an attribute', () => new THREE.PlaneGeometry().attributes.position, { array }, (target) => target],
    [
      'an attribute of a mesh',
      () => new Mesh(new THREE.PlaneGeometry()),
      { geometry: { attributes: { uv: { array } } } },
      (mesh) => mesh.geometry.attributes.uv,
    ],
    [
      'an interleaved attribute',
      () => new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new Float32Array(6), 3), 3, 0),
      { array },
      ({ data }) => data,
    ],
    [
      'a data texture',
      () => new THREE.DataTexture(new Float32Array(4)),
      { image: { data: array } },
      (texture) => texture,
    ],
  ])('for %s', (_, make, goals, versioned) => {
    const target = make();
    animator.play(target, valuesTo(goals));
    frames(3, 100);
    expect(versioned(target).version).toBe(3);
  });

  test('and is not hidden by ranges that others have listed', () => {
    const { position } = new THREE.PlaneGeometry().attributes;
    position.addUpdateRange(9, 3);
    animator.play(position, valuesTo({ array }));
    frames(3);
    expect(position.updateRanges.slice(1)).toEqual([{ start: 0, count: 12 }]);
  });
});

describe('set', () => {
  test.each([
    ['transparent', true, 1],
    ['map', new Texture(), 1],
    ['alphaMap', new Texture(), 1],
    ['side', THREE.DoubleSide, 1],
    ['vertexColors', true, 1],
    ['transparent', false, 0],
    ['visible', false, 0],
    ['depthWrite', false, 0],
  ])('of a material’s %s asks for a shader if that needs one', (key, value, builds) => {
    const mesh = new Mesh();
    const play = animator.play(mesh, sequence([set({ material: { [key]: value } }), wait(1000)]));
    frames(3);
    expect(mesh.material.version).toBe(builds);
    play.cancel();
    expect(mesh.material.version).toBe(2 * builds);
  });

  test('of a define asks for a shader, and of a uniform does not', () => {
    const material = new THREE.ShaderMaterial({ defines: { STEPS: 1 }, uniforms: { map: { value: 0 } } });
    animator.play(material, set({ uniforms: { map: { value: 1 } } }));
    frames(1);
    expect(material.version).toBe(0);
    animator.play(material, set({ defines: { STEPS: 2 } }));
    frames(1);
    expect(material.version).toBe(1);
  });

  test.each(['tomato', '#ff6347', 0xff6347])('of %p sets a Color, and puts it back', (value) => {
    const mesh = new Mesh();
    const { color } = mesh.material;
    const play = animator.play(mesh, set({ material: { color: value } }), { persist: true });
    frames(1);
    expect(mesh.material.color).toBe(color);
    expect(color).toEqual(new Color(value));
    play.cancel();
    expect(color).toEqual(new Color('white'));
  });

  test('of text that is no colour is refused', () => {
    expect(() => animator.play(new Mesh(), set({ material: { color: 'tomatoe' } }))).toThrow(
      /^set: material.color must be a CSS colour/,
    );
  });

  test('of colour text keeps its place among colorTo steps', () => {
    const mesh = new Mesh();
    const motion = sequence([
      colorTo('red'),
      set({ material: { color: 'lime' } }),
      wait(100),
      colorTo('blue'),
    ]);
    const play = animator.play(mesh, motion, { persist: true, paused: true });
    const shown = [2100, 1050, 0].map((time) => (play.seek(time), hex(mesh.material)));
    expect(shown).toEqual(['0000ff', '00ff00', 'ffffff']);
  });

  test('of an Euler sets its order, where there is one', () => {
    const [mesh, plain] = [new Mesh(), { rotation: { x: 0, y: 0, z: 0 } }];
    const rotation = new Euler(0.3, 0.5, 0.7, 'ZYX');
    const motion = set({ rotation });
    animator.play(mesh, motion);
    animator.play(plain, motion);
    frames(1);
    expect(mesh.rotation.toArray()).toEqual(rotation.toArray());
    expectClose(mesh.quaternion.toArray(), new THREE.Quaternion().setFromEuler(rotation).toArray(), 1e-12);
    expect(plain.rotation).toEqual({ x: 0.3, y: 0.5, z: 0.7 });
  });
});

describe('after a set that swaps a holder', () => {
  test.each([
    ['colorTo', colorTo('red'), (material) => hex(material) === 'ff0000'],
    ['valuesTo', valuesTo({ material: { opacity: 0.5 } }), ({ opacity }) => opacity === 0.5],
    ['fadeTo', fadeTo(0.5), ({ opacity, transparent }) => opacity === 0.5 && transparent],
    ['set', set({ material: { wireframe: true } }), ({ wireframe }) => wireframe],
  ])('%s drives the new one, and before it the old', (_, step, isDriven) => {
    const gold = new MeshBasicMaterial();
    const swap = set({ material: gold });
    const mesh = new Mesh();
    const old = mesh.material;
    const play = animator.play(mesh, sequence([wait(100), swap, step]), { persist: true });
    animator.advance(2000);
    expect([isDriven(old), isDriven(gold), mesh.material === gold]).toEqual([false, true, true]);
    play.seek(0);
    expect([isDriven(old), isDriven(gold), mesh.material === old]).toEqual([false, false, true]);
    play.cancel();
    animator.play(mesh, sequence([step, swap]));
    animator.advance(2000);
    expect([isDriven(old), isDriven(gold)]).toEqual([true, false]);
  });

  test('time decides what is after it, and not the order written', () => {
    const [mesh, gold] = [new Mesh(), new MeshBasicMaterial()];
    const old = mesh.material;
    const swap = set({ material: gold }, { delay: 1000 });
    animator.play(mesh, parallel([colorTo('red', { delay: 1500 }), swap, colorTo('blue')]));
    animator.advance(3000);
    expect([hex(old), hex(gold)]).toEqual(['0000ff', 'ff0000']);
  });

  test('a step may reach into what was not there', () => {
    const [mesh, gold, map] = [new Mesh(), new MeshBasicMaterial(), new Texture()];
    const slide = valuesTo({ material: { map: { offset: { x: 2 } } } });
    animator.play(mesh, sequence([set({ material: gold }), set({ material: { map } }), slide]));
    animator.advance(500);
    expect([mesh.material.map === map, map.offset.x]).toEqual([true, 1]);
  });

  test('it counts through another target', () => {
    const { car, body, paint, glass } = model();
    const gold = new MeshBasicMaterial();
    animator.play(car, sequence([on(body, set({ material: gold })), colorTo('red')]));
    animator.advance(1000);
    expect([paint, gold, glass].map(hex)).toEqual(['ffffff', 'ff0000', 'ff0000']);
  });

  test('one motion serves target after target', () => {
    const gold = new MeshBasicMaterial();
    const motion = sequence([colorTo('blue'), set({ material: gold }), colorTo('red')]);
    for (const mesh of [new Mesh(), new Mesh()]) {
      const old = mesh.material;
      gold.color.set('white');
      animator.play(mesh, motion);
      animator.advance(2000);
      expect([hex(old), hex(gold)]).toEqual(['0000ff', 'ff0000']);
    }
  });
});

describe('colorTo on a model', () => {
  test('drives every coloured material beneath it as one, and no light', () => {
    const { car, paint, glass } = model();
    const [lone, light] = [new Mesh(), new THREE.PointLight()];
    car.add(light, new Mesh(undefined, new THREE.ShaderMaterial()));
    animator.play([car, lone], colorTo('red'));
    animator.advance(400);
    expect([paint.color, glass.color]).toEqual([lone.material.color, lone.material.color]);
    animator.advance(600);
    expect([paint, glass, light].map(hex)).toEqual(['ff0000', 'ff0000', 'ffffff']);
  });

  test('leaves the children of a mesh alone, and refuses an empty group', () => {
    const { car, paint } = model();
    const mesh = new Mesh().add(car);
    animator.play(mesh, colorTo('red'));
    animator.advance(1000);
    expect([mesh.material, paint].map(hex)).toEqual(['ff0000', 'ffffff']);
    expect(() => animator.play(new THREE.Group(), colorTo('red'))).toThrow(/coloured materials beneath/);
  });
});

describe('opacity on a material that is not transparent', () => {
  const halve = valuesTo({ material: { opacity: 0.5 } });

  test('is warned of once, with the remedy', () => {
    animator.play([new Mesh(), new Mesh()], halve);
    frames(3);
    expect(warnings).toEqual([expect.stringMatching(/opacity.*not transparent.*fadeTo/)]);
  });

  test.each([
    ['a set turns it on', {}, parallel([halve, set({ material: { transparent: true } })])],
    ['fadeTo does', {}, fadeTo(0.5)],
    ['it is hashed', { alphaHash: true }, halve],
    ['it is additive', { blending: THREE.AdditiveBlending }, halve],
  ])('is not if %s', (_, settings, motion) => {
    animator.play(new Mesh(undefined, new MeshBasicMaterial(settings)), motion);
    frames(3);
    expect(warnings).toEqual([]);
  });
});

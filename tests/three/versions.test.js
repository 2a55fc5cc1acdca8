// What the library takes for granted about three.js, on its newest and its oldest supported version.
import { jest } from '@jest/globals';

async function load(name) {
  const THREE = await import(name);
  const { WebGLAttributes } = await import(`${name}/src/renderers/webgl/WebGLAttributes.js`);
  const { WebGLGeometries } = await import(`${name}/src/renderers/webgl/WebGLGeometries.js`);
  jest.resetModules();
  jest.unstable_mockModule('three', () => THREE);
  return {
    THREE,
    WebGLAttributes,
    WebGLGeometries,
    ...(await import('tweenwarp')),
    ...(await import('tweenwarp/three')),
  };
}

const versions = [];
for (const name of ['three', 'three-159']) versions.push([name, await load(name)]);

function expectClose(actual, expected, digits = 11) {
  expect([...actual]).toEqual([...expected].map((number) => expect.closeTo(number, digits)));
}

describe.each(versions)(
  '%s',
  (_, { THREE, WebGLAttributes, WebGLGeometries, instances, warpable, ...library }) => {
    const { Animator, colorTo, parallel, rotate, rotateTo, shear, translate, warps } = library;
    let animator;
    beforeEach(() => (animator = new Animator()));

    function finish(target, motion, options) {
      animator.play(target, motion, options);
      animator.advance(1000);
    }

    /** Each call of the result has three.js upload the attribute, and tells what the GPU holds and was sent. */
    function uploader(attribute, mesh) {
      let held, sent;
      const gl = {
        createBuffer() {},
        bindBuffer() {},
        bufferData: (_, array) => (held = array.slice()),
        bufferSubData(_, byte, array, start = 0, count = array.length) {
          held.set(array.subarray(start, start + count), byte / 4);
          sent += count;
        },
      };
      const attributes = new WebGLAttributes(gl, { isWebGL2: true });
      const geometries = new WebGLGeometries(gl, attributes, { memory: {} });
      return () => {
        sent = 0;
        if (mesh) geometries.get(mesh, mesh.geometry);
        attributes.update(attribute);
        return { held, sent };
      };
    }

    describe('points and attributes', () => {
      test('the GPU is sent just the range written, of an interleaved buffer too', () => {
        const buffer = new THREE.InterleavedBuffer(new Float32Array(400), 4);
        const position = new THREE.InterleavedBufferAttribute(buffer, 3, 0);
        const geometry = new THREE.BufferGeometry().setAttribute('position', position);
        const upload = uploader(position);
        upload();
        finish(library.points({ geometry }), translate([1, 2, 3]), { only: 70 });
        expect(upload()).toEqual({ held: buffer.array, sent: 4 });
        const size = new THREE.InterleavedBufferAttribute(buffer, 1, 3);
        finish(library.attribute(size), library.valuesTo({ x: 5 }), { only: 9 });
        expect(upload()).toEqual({ held: buffer.array, sent: 4 });
        expect([position.getZ(70), size.getX(9)]).toEqual([3, 5]);
      });
    });

    describe('objects', () => {
      test('rotation is written without the listener’s work', () => {
        const object = new THREE.Object3D();
        const spy = jest.spyOn(object.rotation, 'setFromQuaternion');
        finish(object, rotate(1));
        expect(spy).not.toHaveBeenCalled();
        expect(object.rotation.y).toBeCloseTo(1, 11);
      });

      test.each([1, 1e-2, 2.1e-3, 1.9e-3, 5e-4, 4e-4, 0])('rotation agrees at %d from gimbal lock', (gap) => {
        for (const sign of [1, -1]) {
          const object = new THREE.Object3D();
          finish(object, rotateTo([0.3, sign * (Math.PI / 2 - gap), -0.8]));
          const expected = new THREE.Euler().setFromQuaternion(object.quaternion);
          expectClose(object.rotation.toArray().slice(0, 3), expected.toArray().slice(0, 3), 9);
        }
      });

      test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])('an Euler in %s order is a goal', (order) => {
        const object = new THREE.Object3D();
        const goal = new THREE.Euler(0.4, -1.1, 2, order);
        finish(object, rotateTo(goal));
        expect(Math.abs(object.quaternion.dot(new THREE.Quaternion().setFromEuler(goal)))).toBeCloseTo(1, 12);
      });

      // The oldest version has no `pivot`, and so ignores it.
      function pivoted() {
        const object = Object.assign(new THREE.Object3D(), { pivot: new THREE.Vector3(1, 2, 3) });
        object.position.set(4, 5, 6);
        object.rotation.set(0.3, 0.7, -1);
        object.scale.set(2, 3, 0.5);
        object.updateMatrix();
        return object;
      }

      test('an object with a pivot does not jump as shear begins', () => {
        const object = pivoted();
        finish(object, shear({ xy: 1e-7 }));
        expect(object.matrixAutoUpdate).toBe(false);
        expectClose(object.matrix.elements, pivoted().matrix.elements, 5);
      });

      test('a sheared object’s position is the one that three.js finds in its matrix', () => {
        const object = pivoted();
        const foundIn = ({ matrix }) => {
          const twin = Object.assign(pivoted(), { matrixAutoUpdate: false, matrix: matrix.clone() });
          twin.applyMatrix4(new THREE.Matrix4());
          return twin.position;
        };
        animator.play(object, parallel([shear({ xy: 1 }), rotate(1)]));
        animator.advance(500);
        expectClose(foundIn(object), [4, 5, 6]);
        object.matrix.elements[12] += 10;
        animator.advance(250);
        expectClose(foundIn(object), [14, 5, 6]);
        expectClose(object.position, [14, 5, 6]);
      });

      test('a matrix that is written directly reaches the world matrix', () => {
        const object = Object.assign(pivoted(), { matrixAutoUpdate: false });
        object.updateMatrixWorld();
        const expected = new THREE.Matrix4().makeTranslation(1, 0, 0).multiply(object.matrix);
        finish(object, translate([1, 0, 0]));
        object.updateMatrixWorld();
        expectClose(object.matrixWorld.elements, expected.elements);
      });
    });

    test('a colour arrives at what Color makes of it', () => {
      const colors = Array.from({ length: 256 }, () => new THREE.Color());
      const hex = (index) => index * 0x010101;
      finish(colors, colorTo(hex));
      expect(colors).toEqual(colors.map((_, index) => new THREE.Color(hex(index))));
    });

    describe('instances', () => {
      let mesh;
      beforeEach(() => {
        mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 100);
        mesh.setColorAt(0, new THREE.Color());
      });

      describe.each([
        ['instanceMatrix', () => translate([1, 0, 0])],
        ['instanceColor', () => colorTo((_, count) => [0.5, 1 / count, 0])],
      ])('%s', (name, motion) => {
        let attribute, upload;
        beforeEach(() => (upload = uploader((attribute = mesh[name]), mesh)));
        const play = (only) => finish(instances(mesh), motion(), { only });
        const edit = (listed) => {
          attribute.array[50 * attribute.itemSize] += 0.25;
          if (listed) attribute.addUpdateRange(50 * attribute.itemSize, 1);
          attribute.needsUpdate = true;
        };

        test('set-up code that flags the whole array does not widen the range of the first play', () => {
          edit(false);
          play(7);
          expect(attribute.updateRanges).toEqual([
            { start: 7 * attribute.itemSize, count: attribute.itemSize },
          ]);
        });

        // p: a play, e: an edit by others, l: such an edit with its range listed, r: a render.
        test.each(['rep', 'rpe', 'rprep', 'rprpe', 'pre', 'rlp', 'rpl', 'rpepp', 'rplrpe'])(
          'the GPU gets every change, in the order %s',
          (order) => {
            const acts = { p: play, e: () => edit(false), l: () => edit(true), r: upload };
            [...order].forEach((act, index) => acts[act](7 * index + 1));
            expect(upload().held).toEqual(attribute.array);
          },
        );

        test('no more is sent than was flagged', () => {
          upload();
          play(1);
          edit(true);
          expect(upload().sent).toBe(attribute.itemSize + 1);
          edit(true);
          play(3);
          expect(upload().sent).toBe(attribute.itemSize + 1);
          play(5);
          edit(false);
          expect(upload().sent).toBe(attribute.array.length);
          play(7);
          expect(upload().sent).toBe(attribute.itemSize);
        });
      });

      test.each([
        ['bytes', () => [new Uint8Array(300).fill(51), 3, true]],
        ['four floats', () => [new Float32Array(400).fill(0.2), 4]],
      ])('colours held as %s are animated', (_, layout) => {
        mesh.instanceColor = new THREE.InstancedBufferAttribute(...layout());
        finish(instances(mesh), colorTo('tomato'), { only: 9 });
        const colorAt = (index) => new THREE.Color().fromBufferAttribute(mesh.instanceColor, index);
        expectClose(colorAt(9), new THREE.Color('tomato'), 5);
        expectClose(colorAt(8), [0.2, 0.2, 0.2], 5);
      });

      test('a mesh’s first colours have its materials rebuilt, once', () => {
        mesh.instanceColor = null;
        mesh.material = [mesh.material, new THREE.MeshBasicMaterial()];
        for (const color of ['red', 'blue']) finish(instances(mesh), colorTo(color));
        expect(mesh.material.map(({ version }) => version)).toEqual([1, 1]);
      });

      test('a moved instance is in view, and is hit by rays', () => {
        mesh.computeBoundingSphere();
        finish(instances(mesh), translate([50, 0, 0]), { only: 7 });
        expect(mesh.boundingSphere).toBeInstanceOf(THREE.Sphere);
        const { projectionMatrix } = new THREE.OrthographicCamera(49, 51, 1, -1, -1, 1);
        expect(new THREE.Frustum().setFromProjectionMatrix(projectionMatrix).intersectsObject(mesh)).toBe(
          true,
        );
        const ray = new THREE.Raycaster(new THREE.Vector3(50, 0.1, 9), new THREE.Vector3(0, 0, -1));
        expect(ray.intersectObject(mesh)[0].instanceId).toBe(7);
      });
    });

    describe('geometries', () => {
      test.each(['position', 'normal'])('a warp uploads all of %s, whatever range was listed', (name) => {
        const geometry = new THREE.PlaneGeometry(2, 2, 8, 8);
        const attribute = geometry.attributes[name];
        const upload = uploader(attribute);
        upload();
        attribute.addUpdateRange(0, 3);
        animator.play(warpable(geometry), warps.pageTurn());
        animator.advance(400);
        expect(upload().held).toEqual(attribute.array);
      });

      test('one with packed, interleaved positions takes a change as its rest', () => {
        const geometry = new THREE.PlaneGeometry(2, 2).deleteAttribute('normal');
        const buffer = new THREE.InterleavedBuffer(geometry.attributes.position.array, 3);
        geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0));
        const target = warpable(geometry);
        const expected = geometry.translate(10, 0, 0).attributes.position.array.slice();
        finish(target, warps.flipX());
        target.reset();
        expect(geometry.attributes.position.array).toEqual(expected);
      });

      test('bounds hold the morph targets', () => {
        const geometry = new THREE.PlaneGeometry(2, 2, 4, 4);
        geometry.morphAttributes.position = [geometry.clone().translate(0, 0, 9).attributes.position];
        animator.play(warpable(geometry), warps.pageTurn());
        animator.advance(400);
        const twin = geometry.clone();
        twin.computeBoundingBox();
        expect(geometry.boundingBox).toEqual(twin.boundingBox);
      });
    });
  },
);

describe('BatchedMesh', () => {
  const [[, { THREE }], [, oldest]] = versions;

  function batch() {
    const mesh = new THREE.BatchedMesh(8, 100, 100);
    const box = mesh.addGeometry(new THREE.BoxGeometry());
    for (let id = 0; id < 3; id++) mesh.addInstance(box);
    return mesh;
  }

  test('_matricesTexture has 16 floats an id, and zeros for unused ones', () => {
    const matrix = new THREE.Matrix4().makeTranslation(1, 2, 3);
    const { data } = batch().setMatrixAt(2, matrix)._matricesTexture.image;
    expect(data).toBeInstanceOf(Float32Array);
    expect([...data.slice(32, 64)]).toEqual([...matrix.elements, ...Array(16).fill(0)]);
  });

  test('_initColorsTexture makes _colorsTexture: white, with four floats an id', () => {
    const mesh = batch();
    expect(mesh._colorsTexture).toBeNull();
    mesh._initColorsTexture();
    mesh.setColorAt(1, new THREE.Vector4(0, 0.25, 0.5, 0.75));
    expect([...mesh._colorsTexture.image.data.slice(0, 8)]).toEqual([1, 1, 1, 1, 0, 0.25, 0.5, 0.75]);
  });

  test('_instanceInfo and _geometryInfo keep what is deleted, as not active', () => {
    const mesh = batch().deleteInstance(1);
    mesh.deleteGeometry(mesh.addGeometry(new THREE.PlaneGeometry()));
    expect(mesh._instanceInfo.map(({ active }) => active)).toEqual([true, false, true]);
    expect(mesh._geometryInfo.map(({ active }) => active)).toEqual([true, false]);
  });

  test('setInstanceCount replaces both textures', () => {
    const mesh = batch().setColorAt(0, new THREE.Color());
    const { _matricesTexture, _colorsTexture } = mesh;
    mesh.setInstanceCount(100);
    expect(mesh._matricesTexture).not.toBe(_matricesTexture);
    expect(mesh._colorsTexture).not.toBe(_colorsTexture);
  });

  test('an old three.js is refused at first use', () => {
    expect(() => oldest.instances(new oldest.THREE.BatchedMesh(1, 3))).toThrow(
      'needs three.js 0.170 or later',
    );
  });

  test('so is a fade, where the shaders ignore the alpha', async () => {
    jest.resetModules();
    jest.unstable_mockModule('three', () => ({ ...THREE, REVISION: '182' }));
    const { Animator, fadeTo } = await import('tweenwarp');
    const { instances } = await import('tweenwarp/three');
    expect(() => new Animator().play(instances(batch()), fadeTo(0))).toThrow('needs three.js 0.183 or later');
  });
});

// One of each kind of target, and every number in them that the library may write.
import { BoxGeometry, InstancedMesh, Mesh, Object3D, PlaneGeometry, Texture } from 'three';
import { identities } from '../../support/poses.js';

/** Makes the keys accessors that call `touch`. */
function watched(object, keys, touch) {
  for (const key of keys) {
    let value = object[key];
    Object.defineProperty(object, key, {
      enumerable: true,
      get: () => (touch(), value),
      set(next) {
        value = next;
        touch();
      },
    });
  }
  return object;
}

export function sheetFile() {
  const names = ['body_idle', 'body_hit', 'belt_idle'].flatMap((name) =>
    [0, 1, 2].map((at) => `${name}_${at}`),
  );
  const frames = names.map((filename, at) => ({
    filename,
    frame: { x: 8 * at, y: 0, w: 8, h: 8 },
    duration: 30,
  }));
  return { frames, meta: { size: { w: 128, h: 8 } } };
}

/** `touch` is called by the targets that have accessors. */
export function scene(
  { Grid, SpriteGroup, parseSheet, instances, warpable, gridGeometry, spriteMesh },
  touch,
) {
  const meshes = [0, 1, 2].map(() => new Mesh());
  meshes[1].material = meshes[0].material;
  const byMatrix = Object.assign(new Object3D(), { matrixAutoUpdate: false });
  const nosy = new Mesh();
  watched(nosy.position, ['x'], touch);
  watched(nosy.material, ['opacity'], touch);
  watched(nosy.material.color, ['g'], touch);
  meshes[0].add(meshes[2]);
  const flat = { position: { x: 0, y: 0 }, rotation: 0, scale: { x: 1, y: 1 } };
  const instanced = new InstancedMesh(new BoxGeometry(), undefined, 70);
  const matrices = [identities(3), identities(70)];
  const bag = () => ({ x: 0, label: 'a', inner: { y: 1 }, list: [1, 2, 3], floats: new Float32Array(3) });
  const bags = [bag(), bag(), watched(bag(), ['x', 'label'], touch)];
  const size = { width: 4, height: 3, columns: 5, rows: 3 };
  const grids = [new Grid({ ...size, normals: true }), new Grid({ ...size, tiled: true, normals: true })];
  const geometries = [new PlaneGeometry(3, 2, 4, 4), gridGeometry(grids[1])];
  const sheet = parseSheet(sheetFile());
  const layers = { body: 'body_{clip}_', belt: 'belt_{clip}_' };
  const groups = [new SpriteGroup({ sheet, layers }), new SpriteGroup({ sheet, layers, count: 70 })];
  const sprite = spriteMesh(groups[0], new Texture());

  const objects = [...meshes, byMatrix, nosy];
  const xyz = ({ x, y, z = 0 }) => [x, y, z];
  return {
    objects,
    matrices,
    bags,
    grids,
    groups,
    sprite,
    pointer: watched({ x: 1, y: 1 }, ['x'], touch),
    targets: {
      pose: [
        ...objects,
        meshes,
        [nosy, byMatrix],
        flat,
        instances(instanced),
        ...matrices,
        groups[0],
        groups[1].matrices,
      ],
      color: [...meshes, nosy, meshes, meshes[0].material.color, instances(instanced)],
      mesh: [...meshes, nosy, meshes],
      bag: [...bags, bags],
      warp: [...grids, grids[1], warpable(geometries[0])],
      sprite: groups,
    },
    written: () => ({
      poses: objects.map((o) => [o.position, o.scale, o.rotation, o.quaternion].map(xyz)),
      ownMatrices: objects.map(({ matrix }) => matrix.elements),
      flat: [flat.rotation, xyz(flat.position), xyz(flat.scale)],
      materials: [...meshes, nosy].map(({ material }) => [material.opacity, ...material.color]),
      instances: instanced.instanceMatrix.array,
      instanceColors: instanced.instanceColor?.array ?? [],
      bounds: [instanced, geometries].map(({ boundingSphere: s }) => (s ? [s.radius, ...s.center] : [])),
      matrices,
      values: bags.map(({ x, inner, list, floats }) => [x, inner?.y, list?.[0], floats?.[0]]),
      vertices: [grids[0].positions, grids[1].positions, geometries[0].attributes.position.array],
      normals: [grids[0].normals, grids[1].normals, geometries[0].attributes.normal.array],
      frames: [groups[0].index, groups[1].indices],
    }),
  };
}

import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Sphere,
  type Texture,
  Vector3,
} from 'three';
import { outOfRange, wrongType } from '../runtime/checks.js';
import { SpriteGroup } from '../sprites/group.js';
import { sizeOf, supplySize } from '../sprites/image-size.js';
import type { GroupLayer } from '../sprites/layer.js';
import { isSpritesheet } from '../sprites/sheet/pixi.js';
import type { SheetImage } from '../sprites/sheet/types.js';
import { checkRevision } from './revision.js';

/** A quad's two triangles, by corner. */
const CORNERS = [0, 1, 2, 2, 1, 3];

function materialFor(map: Texture): MeshBasicMaterial {
  // Mirrored quads face away. Without forceSinglePass, three.js would render each side in a call of its own.
  return new MeshBasicMaterial({
    map,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

function checkTexture(texture: Texture): void {
  // A PixiJS texture has `isTexture` too.
  if (isSpritesheet(texture) || Object(texture).uvs)
    throw new TypeError('spriteMesh: texture is of PixiJS; use spriteView from tweenwarp/pixi');
  if (!texture?.isTexture) throw wrongType('spriteMesh: texture', 'a Texture', texture);
}

/** The images of all layers' sheets, each once. */
const imagesOf = (group: SpriteGroup): SheetImage[] => [
  ...new Set(group.state().frames.layers.flatMap(({ sheet }) => sheet.images)),
];

/** For each quad, the number of its image. A hidden one goes with the quad before, so as to break no run. */
function pagesOf(group: SpriteGroup): number[] {
  const { frames } = group.state();
  const pageByImage = new Map(imagesOf(group).map((image, page) => [image, page]));
  const pageOf = (id: number, layer: GroupLayer) => {
    const frame = frames.frameAt(id, layer);
    return frame && pageByImage.get(layer.sheet.images[frame.page]);
  };
  const byId = new Map<number, (number | undefined)[]>();
  const pages: number[] = [];
  let last = 0;
  for (let instance = 0; instance < group.count; instance++) {
    const id = frames.frameIdOf(instance);
    const own = byId.get(id) ?? frames.orderAt(id).map((layer) => pageOf(id, layer));
    byId.set(id, own);
    for (const page of own) {
      last = page ?? last;
      pages.push(last);
    }
  }
  return pages;
}

/** Takes from the textures the sizes that the sheet file left out. False while one has yet to load. */
function measure(group: SpriteGroup, textures: readonly Texture[]): boolean {
  return imagesOf(group).every((image, page) => {
    const { width, height } = Object(textures[page]?.image);
    if (!sizeOf(image) && width && height) supplySize(image, { width, height });
    return sizeOf(image);
  });
}

function allocate(geometry: BufferGeometry, positions: Float32Array): void {
  const quads = positions.length / 12;
  const triangles = new Uint32Array(6 * quads).map((_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]);
  // Frees the old buffers; the geometry itself stays usable.
  geometry.dispose();
  geometry.setIndex(new BufferAttribute(triangles, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage));
  geometry.setAttribute('uv', new BufferAttribute(new Float32Array(8 * quads), 2).setUsage(DynamicDrawUsage));
}

/** One draw call for each run of quads from the same image, which keeps their order. */
function groupByPage(geometry: BufferGeometry, pages: number[]): void {
  geometry.clearGroups();
  for (let first = 0, end = 1; first < pages.length; end++) {
    if (pages[end] === pages[first]) continue;
    geometry.addGroup(6 * first, 6 * (end - first), pages[first]);
    first = end;
  }
}

function refresh(geometry: BufferGeometry, group: SpriteGroup, textures: readonly Texture[]): void {
  const { positions, uvs } = group;
  const pages = textures.length > 1 ? pagesOf(group) : undefined;
  if (geometry.attributes.position?.array !== positions) allocate(geometry, positions);
  const { position, uv } = geometry.attributes;
  uv.array.set(uvs);
  // v counts from the bottom, which is where an image starts only if three.js turns it over on upload.
  if (textures.some(({ flipY }) => !flipY)) {
    for (let at = 1; at < uvs.length; at += 2)
      if (!textures[pages?.[at >> 3] ?? 0]?.flipY) uv.array[at] = 1 - uvs[at];
  }
  if (pages) groupByPage(geometry, pages);
  position.needsUpdate = uv.needsUpdate = true;
  geometry.boundingBox = geometry.boundingSphere = null;
}

/** Whether a renderer may leave out the object's `updateMatrixWorld`. */
function isUpdatedByHand(object: Object3D | null): boolean {
  return object !== null && (!object.matrixWorldAutoUpdate || isUpdatedByHand(object.parent));
}

/** Has `sync` run in each render, before the attributes are uploaded. `onBeforeRender` would be a frame late. */
function syncBeforeUpload(mesh: Mesh, sync: (geometry: BufferGeometry) => void): void {
  let { geometry } = mesh;
  mesh.updateMatrixWorld = function (force) {
    sync(geometry);
    Mesh.prototype.updateMatrixWorld.call(this, force);
  };
  // Where the renderer does not update matrices, its asking for the geometry is the only sign of a render.
  Object.defineProperty(mesh, 'geometry', {
    get() {
      if (isUpdatedByHand(mesh)) sync(geometry);
      return geometry;
    },
    set(given) {
      geometry = given;
    },
  });
}

/**
 * A mesh that shows a group or a crowd as it is at each render, in one call. One unit is one atlas pixel. For a
 * group with several images, pass a texture for each: in the order of the layers, and of their sheets' `images`.
 */
export function spriteMesh(group: SpriteGroup, texture: Texture): Mesh<BufferGeometry, MeshBasicMaterial>;
export function spriteMesh(
  group: SpriteGroup,
  textures: readonly Texture[],
): Mesh<BufferGeometry, MeshBasicMaterial[]>;
export function spriteMesh(group: SpriteGroup, given: Texture | readonly Texture[]): Mesh {
  checkRevision('spriteMesh');
  if (!(group instanceof SpriteGroup)) throw wrongType('spriteMesh: group', 'a SpriteGroup', group);
  const listed = Array.isArray(given);
  const textures: Texture[] = listed ? [...given] : [given];
  textures.forEach(checkTexture);
  const checkPages = () => {
    const { length } = imagesOf(group);
    if (textures.length >= length) return;
    throw outOfRange(
      'spriteMesh: the number of textures',
      `${length}, one for each image of the layers’ sheets`,
      textures.length,
    );
  };
  const materials = textures.map(materialFor);
  const mesh = new Mesh(new BufferGeometry(), listed ? materials : materials[0]);
  // With a list of materials, three.js renders only groups.
  if (listed) mesh.geometry.addGroup(0, Infinity, 0);
  // Bounds would cost a pass over every corner in every frame, so only a ray has them computed.
  Object.assign(mesh, { frustumCulled: false, boundingSphere: new Sphere(new Vector3(), Infinity) });
  let shownVersion: number | undefined;
  const sync = (geometry: BufferGeometry) => {
    const { version } = group;
    if (version === shownVersion) return;
    checkPages();
    if (!measure(group, textures)) return;
    shownVersion = version;
    refresh(geometry, group, textures);
  };
  sync(mesh.geometry);
  syncBeforeUpload(mesh, sync);
  return mesh;
}

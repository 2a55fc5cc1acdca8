import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  Sphere,
  type Texture,
  Vector3,
} from 'three';
import { outOfRange, wrongType } from '../runtime/checks.js';
import type { SpriteGroup } from '../sprites/group.js';
import type { GroupLayer } from '../sprites/layer.js';
import type { SheetImage } from '../sprites/sheet/types.js';
import { checkRevision } from './revision.js';

const CORNERS = [0, 1, 2, 2, 1, 3];

function materialFor(map: Texture): MeshBasicMaterial {
  // Mirrored quads face away. Without forceSinglePass, three.js would draw each side in a call of its own.
  return new MeshBasicMaterial({
    map,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** The images of all layers' sheets, each once. */
const imagesOf = ({ frames }: SpriteGroup): SheetImage[] => [
  ...new Set(frames.layers.flatMap(({ sheet }) => sheet.images)),
];

/** For each quad, the number of its image. A hidden one goes with the quad before, so as to break no run. */
function pagesOf(group: SpriteGroup): number[] {
  const { frames, count } = group;
  const images = imagesOf(group);
  const byId = new Map<number, number[]>();
  const pageOf = (id: number, layer: GroupLayer) =>
    images.indexOf(layer.sheet.images[frames.frameAt(id, layer)?.page ?? -1]);
  const pages: number[] = [];
  let last = 0;
  for (let instance = 0; instance < count; instance++) {
    const id = frames.frameIdOf(instance);
    const own = byId.get(id) ?? frames.orderAt(id).map((layer) => pageOf(id, layer));
    byId.set(id, own);
    for (const page of own) pages.push((last = page < 0 ? last : page));
  }
  return pages;
}

/** Takes from the textures the sizes that the sheet file left out. False while one has yet to load. */
function measure(group: SpriteGroup, textures: readonly Texture[]): boolean {
  return imagesOf(group).every((image, page) => {
    const { width, height } = Object(textures[page]?.image);
    image.width ||= width;
    image.height ||= height;
    return image.width && image.height;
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

/** One draw call for each run of quads from the same image, which keeps the drawing order. */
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

/**
 * A mesh that draws a group or a crowd as it is at each render, in one call. One unit is one atlas pixel. For a
 * group with several images, pass a texture for each: in the order of the layers, and of their sheets' `images`.
 */
export function spriteMesh(group: SpriteGroup, texture: Texture): Mesh<BufferGeometry, MeshBasicMaterial>;
export function spriteMesh(
  group: SpriteGroup,
  textures: readonly Texture[],
): Mesh<BufferGeometry, MeshBasicMaterial[]>;
export function spriteMesh(group: SpriteGroup, given: Texture | readonly Texture[]): Mesh {
  checkRevision('spriteMesh');
  if (!group?.frames) throw wrongType('spriteMesh: group', 'a SpriteGroup', group);
  const listed = Array.isArray(given);
  const textures: Texture[] = listed ? [...given] : [given];
  for (const texture of textures)
    if (!texture?.isTexture) throw wrongType('spriteMesh: texture', 'a Texture', texture);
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
  // With a list of materials, three.js draws only groups.
  if (listed) mesh.geometry.addGroup(0, Infinity, 0);
  // Bounds would cost a pass over every corner in every frame, so only a ray has them computed.
  Object.assign(mesh, { frustumCulled: false, boundingSphere: new Sphere(new Vector3(), Infinity) });
  let shownVersion = -1;
  const sync = () => {
    if (group.version === shownVersion) return;
    checkPages();
    if (!measure(group, textures)) return;
    shownVersion = group.version;
    refresh(mesh.geometry, group, textures);
  };
  // The renderer calls this before it uploads attributes; onBeforeRender would be a frame late.
  mesh.updateMatrixWorld = function (force) {
    sync();
    Mesh.prototype.updateMatrixWorld.call(this, force);
  };
  sync();
  return mesh;
}

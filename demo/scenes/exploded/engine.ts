// A toy jet engine along the x axis, made of turned profiles and twisted blades.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export interface Part {
  name: string;
  mesh: THREE.Mesh<THREE.BufferGeometry, THREE.MeshPhongMaterial>;
  /** What the pointer meets: for a part that spins, all the space that it sweeps. */
  hull: THREE.Mesh;
  /** How far it moves as the engine comes apart, and after how long. */
  offset: [number, number, number];
  delay: number;
  msPerTurn?: number;
}

/** `profile` is x, radius, x, radius… */
function turned(profile: number[], from = 0, sweep = 2 * Math.PI): THREE.BufferGeometry {
  const points = profile.flatMap((x, i) => (i % 2 ? [] : [new THREE.Vector2(profile[i + 1], x)]));
  return new THREE.LatheGeometry(points, 40, from, sweep).rotateZ(-Math.PI / 2);
}

function around(count: number, piece: THREE.BufferGeometry): THREE.BufferGeometry[] {
  return Array.from({ length: count }, (_, i) => piece.clone().rotateX((2 * Math.PI * i) / count));
}

function rotor(x: number, hub: number, tip: number, blades: number, chord: number): THREE.BufferGeometry[] {
  const blade = new THREE.PlaneGeometry(chord, tip - hub, 1, 5).translate(0, (tip + hub) / 2, 0);
  const corners = blade.getAttribute('position');
  for (let i = 0; i < corners.count; i++) {
    const twist = 0.4 + (0.7 * corners.getY(i)) / tip;
    corners.setXYZ(
      i,
      x + corners.getX(i) * Math.cos(twist),
      corners.getY(i),
      corners.getX(i) * Math.sin(twist),
    );
  }
  blade.computeVertexNormals();
  const [front, back] = [x - chord / 2, x + chord / 2];
  return [
    turned([front, 0.1, front, hub, front, hub, back, hub, back, hub, back, 0.1]),
    ...around(blades, blade),
  ];
}

/** The drum that `geometry` fills as it spins. */
function swept(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  geometry.computeBoundingBox();
  const { min, max } = geometry.boundingBox!;
  return turned([min.x, 0, min.x, max.y, max.x, max.y, max.x, 0]);
}

function part(
  name: string,
  color: number,
  x: number,
  pieces: THREE.BufferGeometry[],
  moves: Omit<Part, 'name' | 'mesh' | 'hull'>,
): Part {
  const material = new THREE.MeshPhongMaterial({
    color,
    specular: 0x555566,
    shininess: 60,
    side: THREE.DoubleSide,
    transparent: true,
  });
  const mesh = new THREE.Mesh(mergeGeometries(pieces), material);
  mesh.name = name;
  mesh.position.x = x;
  const hull = new THREE.Mesh(moves.msPerTurn ? swept(mesh.geometry) : mesh.geometry, material);
  return { name, mesh, hull, ...moves };
}

export function makeEngine(): Part[] {
  const cowl = [
    -1.7, 1.32, -1.78, 1.38, -1.68, 1.47, -1.1, 1.54, -0.3, 1.48, 0.6, 1.26, 1.4, 0.96, 1.4, 0.9, 0.5, 1.18,
    -0.4, 1.33, -1.7, 1.32,
  ];
  const cone = [-0.5, 0, -0.42, 0.1, -0.2, 0.25, 0.05, 0.35, 0.25, 0.38, 0.25, 0.38, 0.25, 0];
  const burner = new THREE.CapsuleGeometry(0.15, 0.4, 4, 10).rotateZ(Math.PI / 2).translate(0, 0.56, 0);
  const compressor = [0, 1, 2].flatMap((row) => rotor(0.26 * (row - 1), 0.42, 1.02 - 0.1 * row, 26, 0.22));
  const turbine = [0, 1].flatMap((row) => rotor(0.26 * row - 0.13, 0.4, 0.74 + 0.1 * row, 30, 0.2));
  const nozzle = [
    turned([-0.3, 0.93, 0, 0.84, 0.45, 0.6, 0.45, 0.56, -0.3, 0.87, -0.3, 0.93]),
    turned([-0.3, 0.4, 0.2, 0.33, 0.85, 0]),
  ];
  const [top, bottom] = [Math.PI, 0].map((from) => [turned(cowl, from, Math.PI)]);
  return [
    part('Spinner', 0xf1f5f9, -1.75, [turned(cone)], { offset: [-2.1, 0, 0], delay: 300, msPerTurn: 5000 }),
    part('Fan', 0x4fe0c8, -1.28, rotor(0, 0.38, 1.27, 18, 0.46), {
      offset: [-1.6, 0, 0],
      delay: 400,
      msPerTurn: 5000,
    }),
    part('Compressor', 0x5aa2ff, -0.55, compressor, { offset: [-0.7, 0, 0], delay: 500, msPerTurn: 3500 }),
    part('Burners', 0xffb35c, 0.3, [...around(10, burner), turned([-0.4, 0, -0.4, 0.4, 0.4, 0.4, 0.4, 0])], {
      offset: [0.1, 0, 0],
      delay: 600,
    }),
    part('Turbine', 0xff7a98, 1, turbine, { offset: [0.8, 0, 0], delay: 500, msPerTurn: 3500 }),
    part('Nozzle', 0xa78bfa, 1.7, nozzle, { offset: [1.5, 0, 0], delay: 300 }),
    part('Upper cowl', 0x8792bd, 0, top, { offset: [0, 1.6, 0], delay: 0 }),
    part('Lower cowl', 0x8792bd, 0, bottom, { offset: [0, -1.6, 0], delay: 0 }),
  ];
}

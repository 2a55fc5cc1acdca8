// A toy rover, the scout that circles it, and a marker for the pointer.
import * as THREE from 'three';

export type Part = THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;

export interface Rover {
  readonly parts: Part[];
  /** How far each part moves as the rover comes apart. */
  readonly apart: THREE.Vector3[];
  readonly body: Part;
  readonly wheel: Part;
  readonly scout: Part;
  readonly marker: Part;
}

function part(name: string, geometry: THREE.BufferGeometry, color: string, [x, y, z]: number[]): Part {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.45 }));
  mesh.name = name;
  mesh.position.set(x, y, z);
  return mesh;
}

export function makeRover(): Rover {
  const tyre = new THREE.TorusGeometry(0.34, 0.17, 12, 28);
  const wheelsAt = (x: number) =>
    [1, -1].map((side) => part('wheel', tyre, '#8792bd', [x, -0.55, 0.95 * side]));
  const [front, back] = [wheelsAt(1), wheelsAt(-1)];
  const body = part(
    'body',
    new THREE.CapsuleGeometry(0.6, 2, 8, 20).rotateZ(Math.PI / 2),
    '#4fe0c8',
    [0, 0, 0],
  );
  const chassis = part('chassis', new THREE.BoxGeometry(2.6, 0.14, 1.5), '#5a6390', [0, -0.6, 0]);
  const dome = part('dome', new THREE.SphereGeometry(0.5, 24, 12), '#dfe6ff', [0.5, 0.5, 0]);
  const mast = part('mast', new THREE.ConeGeometry(0.12, 1.1, 12), '#ffb35c', [-0.8, 1, 0]);
  const parts = [...front, dome, body, chassis, mast, ...back];
  return {
    parts,
    apart: parts.map(({ position }) => position.clone().multiply({ x: 0.7, y: 1.2, z: 1 })),
    body,
    wheel: front[0],
    scout: part('scout', new THREE.OctahedronGeometry(0.28), '#ff7a98', [2.8, 1.4, 0]),
    marker: part('marker', new THREE.SphereGeometry(0.05, 12, 8), '#ffffff', [0, 0, 0]),
  };
}

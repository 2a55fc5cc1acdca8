// What the playground's motions move, and the motion that it starts with.
import * as THREE from 'three';

export function makeToys(): THREE.Group {
  const toy = (name: string, geometry: THREE.BufferGeometry, color: string, x: number) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.5 }));
    mesh.name = name;
    mesh.position.x = x;
    return mesh;
  };
  const toys = new THREE.Group().add(
    toy('box', new THREE.BoxGeometry(), '#4fe0c8', -2),
    toy('ball', new THREE.SphereGeometry(0.6, 32, 16), '#ff7a98', 0),
    toy('ring', new THREE.TorusGeometry(0.5, 0.2, 16, 32), '#ffb35c', 2),
  );
  toys.name = 'toys';
  return toys;
}

export const firstText = `{
  "tweenwarp": 1,
  "motion": {
    "type": "sequence",
    "defaults": { "duration": 800, "ease": "cubic.inOut" },
    "children": [
      { "type": "on", "target": "box",
        "motion": { "type": "rotate", "value": 3.1416 } },
      { "type": "on", "target": "ball", "delay": -400,
        "motion": { "type": "moveTo", "value": { "y": 1.5 },
                    "repeat": 1, "yoyo": true } },
      { "type": "on", "target": "ring", "at": "<",
        "motion": { "type": "colorTo", "value": "skyblue",
                    "repeat": 1, "yoyo": true } },
      { "type": "rotate", "value": 6.2832, "duration": 1600 }
    ]
  }
}
`;

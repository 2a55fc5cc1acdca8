import { jest } from '@jest/globals';
import * as THREE from 'three';

jest.unstable_mockModule('three', () => ({ ...THREE, REVISION: '150' }));
const adapters = await import('tweenwarp/three');

test.each(['instances', 'points', 'attribute', 'warpable', 'gridGeometry', 'spriteMesh'])(
  '%s says that three.js is too old',
  (name) => {
    expect(() => adapters[name]({})).toThrow(`${name} needs three.js 0.159 or later, but found revision 150`);
  },
);

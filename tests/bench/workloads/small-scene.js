import { fasterThanAll } from '../floors.js';
import objects from './objects.js';

export default {
  ...objects,
  title: '30 Object3D, each with its own endless motion',
  items: 30,
  batch: 200,
  floors: [fasterThanAll(2)],
};

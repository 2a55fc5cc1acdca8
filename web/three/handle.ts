import { INNER, type InstancesTarget } from '../timeline/extend.js';

/** Many things as one target: the instances of a mesh, the points of a cloud, or the items of an attribute. */
export interface Instances {
  /** The number of them that a play drives. */
  readonly count: number;
}

/** What users hold. State libraries copy plain objects and wrap others, so it is a class with only a function in it. */
export class InstancesHandle implements Instances {
  readonly [INNER]: () => InstancesTarget;

  constructor(target: InstancesTarget) {
    this[INNER] = () => target;
  }

  get count(): number {
    return this[INNER]().count;
  }
}

const handles = /* @__PURE__ */ new WeakMap<object, InstancesHandle>();

/** The one target for the instances of a mesh. */
export function handleOf(mesh: object, makeTarget: () => InstancesTarget): InstancesHandle {
  const handle = handles.get(mesh) ?? new InstancesHandle(makeTarget());
  handles.set(mesh, handle);
  return handle;
}

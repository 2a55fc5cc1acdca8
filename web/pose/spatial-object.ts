export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface SpatialObject {
  readonly position: Point;
  readonly quaternion: Point & { w: number; set?(x: number, y: number, z: number, w: number): unknown };
  readonly scale: Point;
  readonly matrix?: { readonly elements: number[] };
  matrixAutoUpdate?: boolean;
  matrixWorldNeedsUpdate?: boolean;
  readonly pivot?: Point | null;
  readonly updateMatrix?: unknown;
}

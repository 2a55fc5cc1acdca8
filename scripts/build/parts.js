/**
 * The parts into which the core is split, so that an app loads only those that it imports.
 *
 * - `needs`: the part that is started before it, listed above it. The base is always there.
 * - `sources`: how the paths of its files begin, under cpp/. The longest match wins, and the rest is the base.
 * - `types`: its C++ types, such as kernels, whose templates are compiled in the files of another part.
 */
export const parts = {
  tween: { needs: 'base', sources: ['tween/', 'bindings/tween'] },
  curve: { needs: 'base', sources: ['curve/', 'bindings/curve'] },
  timing: { needs: 'curve', sources: ['timing/', 'bindings/timing'] },
  chase: { needs: 'timing', sources: ['timing/chase/', 'bindings/chase'] },
  keyframes: { needs: 'timing', sources: ['keyframes/', 'pose/keyed_poses', 'value/keyed_goals'] },
  pose: { needs: 'timing', sources: ['pose/', 'bindings/pose'] },
  follow: { needs: 'pose', sources: ['pose/path', 'bindings/path'], types: ['Follow'] },
  aim: { needs: 'pose', sources: ['pose/aim', 'bindings/aim'], types: ['LookAt'] },
  points: { needs: 'pose', sources: ['pose/point_block', 'bindings/points'] },
  shake: { needs: 'pose', types: ['Shake'] },
  explainPose: { needs: 'pose', sources: ['pose/explain', 'bindings/explain_pose'] },
  gpu: { needs: 'pose', sources: ['gpu/', 'bindings/gpu'] },
  value: { needs: 'timing', sources: ['value/', 'bindings/value'] },
  explainValue: { needs: 'value', sources: ['value/explain', 'bindings/explain_value'] },
  warp: { needs: 'timing', sources: ['warp/', 'bindings/warp'] },
  sprite: { needs: 'timing', sources: ['sprite/', 'bindings/sprite'] },
};

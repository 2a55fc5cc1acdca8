import { PlaneGeometry } from 'three';
import { Animator, diagnostics, on, warps } from 'tweenwarp';
import { gridGeometry, warpable } from 'tweenwarp/three';
import { stores } from '../support/stores.js';
import { makeGrid } from './support.js';

describe.each(Object.entries(stores))('kept in %s', (_, keep) => {
  test('a grid is one with its raw self', () => {
    const { usedBytes } = diagnostics();
    const [animator, grid] = [new Animator(), makeGrid()];
    const raw = animator.play(grid, warps.flipX());
    animator.advance(500);
    const kept = keep(grid);
    animator.play(on(kept, warps.flipY()));
    const wave = animator.play(kept, warps.waves3d({ repeat: Infinity, pin: keep(['left']) }));
    animator.advance(1000);
    expect([raw.state, ...kept.positions.subarray(0, 2), kept.version]).toEqual(['finished', 480, 320, 2]);
    animator.stop(grid);
    expect(wave.state).toBe('stopped');
    animator.play(grid, warps.ripple());
    kept.reset();
    expect([grid.positions, diagnostics().usedBytes]).toEqual([makeGrid().positions, usedBytes]);
  });

  test('a grid has one geometry', () => {
    const [animator, grid] = [new Animator(), makeGrid()];
    const geometry = gridGeometry(keep(grid));
    expect(gridGeometry(grid)).toBe(geometry);
    animator.play(warpable(keep(geometry)), warps.pageTurn());
    animator.advance(1000);
    expect([geometry.boundingBox.min.x, grid.version]).toEqual([-480, 1]);
  });

  test.each(['raw', 'kept'])('a geometry has one target, when first reached %s', (first) => {
    const [animator, geometry] = [new Animator(), new PlaneGeometry(4, 2)];
    const target = warpable(first === 'raw' ? geometry : keep(geometry));
    expect(warpable(geometry)).toBe(target);
    expect(warpable(keep(geometry))).toBe(target);
    animator.play(target, warps.flipX());
    animator.play(keep(target), warps.flipY());
    animator.advance(1000);
    expect([...geometry.attributes.position.array.subarray(0, 2)]).toEqual([2, -1]);
    keep(target).reset();
    expect([...geometry.attributes.position.array.subarray(0, 2)]).toEqual([-2, 1]);
  });

  test('a live centre is followed', () => {
    const [animator, grid, pointer] = [new Animator(), makeGrid(), keep({ x: 0, y: 0 })];
    animator.play(grid, warps.lens({ center: pointer, radius: 30, strength: 1 }));
    animator.advance(500);
    expect(grid.positions[2]).toBeCloseTo(30, 3);
  });
});

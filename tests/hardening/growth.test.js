import { PATIENCE, inChild } from './child.js';

// In proportion would be 10, and quadratic 100.
test(
  'no operation on ten times the plays, targets or steps costs over forty times as much',
  async () => {
    const ratios = Object.entries(await inChild('growth.js'));
    expect(ratios.length).toBeGreaterThan(50);
    expect(ratios.filter(([, ratio]) => !(ratio <= 40))).toEqual([]);
  },
  PATIENCE,
);

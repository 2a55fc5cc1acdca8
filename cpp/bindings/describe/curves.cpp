#include "bindings/describe/describe.hpp"
#include "curve/node.hpp"
#include "curve/range_map.hpp"
#include "curve/spring.hpp"

namespace tw::describe {

TW_DESCRIBE(curves) {
  enumeration("Op", TW_ENUMERATORS(Op, Family, Linear, Table, Bezier, Steps, Points, Spring, Affine, Compose,
                                   Multiply, Mix, Crossfade, Join));
  enumeration("Family", TW_ENUMERATORS(Family, Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Bounce, Back,
                                       Elastic, Power, WholePower));
  enumeration("Mode", TW_ENUMERATORS(Mode, In, Out, InOut));
  enumeration("NodeCache", {{"Bytes", kNodeCacheBytes}});
  offsets<char>("NodeByte", TW_FIELDS(Node, op, family, mode));
  offsets<int32_t>("NodeWord", TW_FIELDS(Node, count, toFirst, toSecond));
  offsets<double>("NodeDouble", TW_FIELDS(Node));
  offsets<double>("TableField", TW_FIELDS(TableEnds, start, end));
  offsets<double>("BezierField", TW_FIELDS(BezierHandles, x, y));
  offsets<double>("StepsField", TW_FIELDS(StepCounts, steps, jumpsAtStart, jumps));
  offsets<double>("AffineField", TW_FIELDS(Affine, offset, divisor, reversed));
  offsets<double>("SpringField", TW_FIELDS(Spring, seconds));
  offsets<double>("RangeField", TW_FIELDS(RangeMap, inStart, inEnd, outStart, outEnd));
}

}  // namespace tw::describe

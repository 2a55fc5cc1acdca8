#include "bindings/describe/kernels.hpp"
#include "warp/active_warps.hpp"
#include "warp/kernels/list.hpp"
#include "warp/vertex_store.hpp"

namespace tw::describe {

TW_DESCRIBE(warps) {
  enumeration("Copy", TW_ENUMERATORS(VertexStore, kRest, kHeld, kWorking, kNone));
  enumeration("Facing", TW_ENUMERATORS(VertexStore, kX, kY, kZ));
  enumeration("WarpMode", TW_ENUMERATORS(WarpMode, kFade, kNone, kPhase, kTransition));
  enumeration("Pin", {{"Left", kPinLeft}, {"Right", kPinRight}, {"Bottom", kPinBottom}, {"Top", kPinTop}});
  enumeration("Fade", {{"Default", kDefaultFade}});
  enumeration("VertexBatch", {{"Quads", kBatchQuads}});
  offsets<double>("LayoutField", TW_FIELDS(VertexStore::Layout, extent.left, extent.bottom, extent.depth,
                                           extent.width, extent.height, extent.columns, extent.rows, facing,
                                           vertexCount, indexCount, hasNormals, hasTangents));
  offsets<double>("CommonParam", TW_FIELDS(CommonWarpParams, mode, fade, waves, pins, centerX, centerY));
  offsets<double>("TimingField", TW_FIELDS(WarpTiming, now, lead, stretch));
  offsets<double>("WarpField", TW_FIELDS(ActiveWarp, step, progress, weight, centerX, centerY));
  offsets<float>("BoundsField", TW_FIELDS(VertexBounds, least, most));
  kernels(WarpKernels{});
}

}  // namespace tw::describe

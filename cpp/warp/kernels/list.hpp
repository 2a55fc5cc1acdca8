// The kernels of the warps. Each one's id is its place here.
#pragma once

#include "warp/kernels/custom.hpp"
#include "warp/kernels/fade_out_tiles.hpp"
#include "warp/kernels/flip.hpp"
#include "warp/kernels/jump_tiles.hpp"
#include "warp/kernels/lens.hpp"
#include "warp/kernels/liquid.hpp"
#include "warp/kernels/page_turn.hpp"
#include "warp/kernels/ripple.hpp"
#include "warp/kernels/shaky.hpp"
#include "warp/kernels/shuffle_tiles.hpp"
#include "warp/kernels/split.hpp"
#include "warp/kernels/turn_off_tiles.hpp"
#include "warp/kernels/twirl.hpp"
#include "warp/kernels/waves.hpp"
#include "warp/kernels/waves3d.hpp"

namespace tw {

using WarpKernels = KernelList<CustomWarp, FadeOutTiles, Flip, JumpTiles, Lens, Liquid, PageTurn, Ripple,
                               Shaky, ShuffleTiles, Split, TurnOffTiles, Twirl, Waves, Waves3d>;

}  // namespace tw

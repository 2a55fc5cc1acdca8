#include "bindings/describe/describe.hpp"
#include "timing/layer_report.hpp"

namespace tw::describe {

TW_DESCRIBE(explain) { offsets<double>("ReportField", TW_FIELDS(LayerReport, trackId, channels, state)); }

}  // namespace tw::describe

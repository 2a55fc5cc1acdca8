#include "pose/plain_layers.hpp"

#include "pose/keyed_poses.hpp"

namespace tw {
namespace {

constexpr int kMostLayers = ExactRun::kMostPoses;

// As progressAt, for a pair of rows at a time. `times` are those of the step's parent.
void progressOfRows(const ProgramNode step, const Row* const* rows, const D2* times, int pairs,
                    D2* progress) {
  D2 ownTimes[kMostLayers / 2];
  const auto findPhases = [&](auto phaseAt) __attribute__((always_inline)) {
    for (int pair = 0; pair < pairs; ++pair) {
      const Span<D2> span = paired(rows[2 * pair]->span(step), rows[2 * pair + 1]->span(step));
      ownTimes[pair] = times[pair] - span.start;
      progress[pair] = phaseAt(span, ownTimes[pair]);
    }
  };
  if (step.plainRun) {
    findPhases([](const Span<D2>& span, D2 time) { return runPhaseAt(span.duration, time); });
  } else if (step.endlessYoyo) {
    findPhases([](const Span<D2>& span, D2 time) { return yoyoPhaseAt(span.duration, time); });
  } else {
    findPhases([&](const Span<D2>& span, D2 time) { return phasesAt(step, span, time).phase; });
  }
  if (step.ease) step.ease->apply(progress, pairs);
  for (int pair = 0; pair < pairs; ++pair)
    progress[pair] = select(ownTimes[pair] < D2{}, D2{}, progress[pair]);
  if (!step.inverted && !step.pinned) return;
  for (int pair = 0; pair < pairs; ++pair) progress[pair] = step.directed(progress[pair]);
}

}  // namespace

void applyPlainLayers(const PlainLayer* layers, int count) {
  const Program& program = layers->row->program();
  const int pairs = (count + 1) / 2;
  const Row* rows[kMostLayers];
  ExactRun::Item items[kMostLayers];
  // The times that the top-level nodes see, and then those that each group's children see.
  alignas(16) double times[1 + kMostPlainNodes][kMostLayers];
  alignas(16) double progress[kMostLayers];
  double amounts[kMostLayers][kMostAmounts];
  // After an odd count, the last layer fills up its pair.
  for (int at = 0; at < 2 * pairs; ++at) {
    const auto& [layer, row, pose, shear, time] = layers[min(at, count - 1)];
    rows[at] = row;
    items[at].pose = pose;
    items[at].shear = shear;
    times[0][at] = layer->spread().timeOfFirst(time - row->spreadStart);
  }

  for (uint32_t index = 0; index < program.nodes.size(); ++index) {
    const ProgramNode& node = program.nodes[index];
    const double* outer = times[node.parent + 1];
    if (node.group) {
      for (int at = 0; at < 2 * pairs; ++at) {
        const TimeNode group = rows[at]->node(index);
        times[index + 1][at] = childTimeAt(group, outer[at] - group.start);
      }
      continue;
    }
    progressOfRows(node, rows, reinterpret_cast<const D2*>(outer), pairs, reinterpret_cast<D2*>(progress));
    if (node.keysAt) {
      kKeyedPoses->exact(rows[0]->node(index), layers, progress, count, 0);
      continue;
    }
    const PoseKernel& kernel = PoseKernel::of(node);
    for (int at = 0; at < 2 * pairs; ++at) {
      items[at].params = rows[at]->paramsOf(index);
      items[at].amounts = &items[at].params->value;
    }
    for (int at = 0; program.columnCount && at < 2 * pairs; ++at) {
      const Layer& layer = *layers[min(at, count - 1)].layer;
      for (int part = 0; part < kernel.amounts; ++part)
        amounts[at][part] = layer.amount(items[at].params[part], 0);
      items[at].amounts = amounts[at];
    }
    kernel.exact({items, progress, count});
  }
}

}  // namespace tw

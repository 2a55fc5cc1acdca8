// What a workload asks of the engine named tweenwarp. Times are compared per item.

function ratio(above, below, figure) {
  return above[figure] / above.items / (below[figure] / below.items);
}

export function faster(peer, least) {
  return { label: `times as fast as ${peer}`, peer, least, of: (ours, its) => ratio(its, ours, 'median') };
}

export function setsUpFaster(peer, least) {
  const label = `times as fast to set up as ${peer}`;
  return { label, peer, least, of: (ours, its) => ratio(its, ours, 'setUp') };
}

/** As a floor's peer: all the other engines that ran, of which the one that is hardest to beat counts. */
export const FASTEST_PEER = 'the fastest peer';

export const fasterThanAll = (least) => faster(FASTEST_PEER, least);

export function costsAtMost(peer, most) {
  return { label: `times the cost of ${peer}`, peer, most, of: (ours, its) => ratio(ours, its, 'median') };
}

export function bytesAtMost(most) {
  return { label: 'bytes an item', most, of: (ours) => ours.bytes };
}

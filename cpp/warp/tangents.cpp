#include "warp/tangents.hpp"

#include "math/vector.hpp"

namespace tw {
namespace {

// Where the squared sine between a face's edges is less than this, rounding would decide its tangents.
constexpr double kThinnestFace = 1e-10;

Vec3<double> vectorOf(F4 lanes) { return {lanes[0], lanes[1], lanes[2]}; }

}  // namespace

void Tangents::prepare(const Normals& surface) {
  surface.eachFace([&](const Face& face) {
    const Vec3<double> toB = vectorOf(face.toB), toC = vectorOf(face.toC);
    const double bb = dot(toB, toB), bc = dot(toB, toC), cc = dot(toC, toC);
    const double determinant = bb * cc - bc * bc;
    if (!(determinant > kThinnestFace * bb * cc)) return;
    // The least-squares solution, which leaves out what stands out of the face's plane.
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3<double> tangent = vectorOf(rest[face.vertices[corner]]);
      const double alongB = dot(tangent, toB), alongC = dot(tangent, toC);
      corners_[face.firstCorner + corner] = {
          .toB = static_cast<float>((cc * alongB - bc * alongC) / determinant),
          .toC = static_cast<float>((bb * alongC - bc * alongB) / determinant),
      };
    }
  });
}

void Tangents::sum(const Normals& surface) {
  surface.eachFace([&](const Face& face) {
    for (int corner = 0; corner < 3; ++corner) {
      const EdgeShares shares = corners_[face.firstCorner + corner];
      sums_[face.vertices[corner]] += face.toB * shares.toB + face.toC * shares.toC;
    }
  });
}

void Tangents::take(int firstVertex, int count, const float* normalTriples, float* out) {
  for (int vertex = firstVertex; vertex < firstVertex + count; ++vertex, normalTriples += 3, out += 4) {
    const Vec3<double> normal{normalTriples[0], normalTriples[1], normalTriples[2]};
    const Vec3<double> carried = vectorOf(sums_[vertex]);
    sums_[vertex] = F4{};
    const Vec3<double> tangent = carried - normal * dot(normal, carried);
    const double scale = 1 / sqrt(dot(tangent, tangent));
    // A vertex whose faces have collapsed keeps its rest tangent.
    store(out, rest[vertex]);
    if (!(scale > 0 && scale < kInfinity)) continue;
    out[0] = static_cast<float>(tangent.x * scale);
    out[1] = static_cast<float>(tangent.y * scale);
    out[2] = static_cast<float>(tangent.z * scale);
  }
}

}  // namespace tw

// From each of CSS's colour spaces to linear sRGB. A colour outside sRGB has parts below 0 or above 1.

export type ToLinearSrgb = (parts: number[]) => number[];

// Each matrix follows from its space's primaries and white. Those with a D50 white include Bradford's adaptation.
const XYZ_D65 = [
  [3.240969942, -1.537383178, -0.49861076],
  [-0.969243636, 1.875967502, 0.041555057],
  [0.05563008, -0.203976959, 1.056971514],
];
const XYZ_D50 = [
  [3.134135853, -1.617385998, -0.490662218],
  [-0.978795477, 1.916254377, 0.033442873],
  [0.071955393, -0.22897676, 1.405386035],
];
const DISPLAY_P3 = [
  [1.224940176, -0.224940176, 0],
  [-0.042056955, 1.042056955, 0],
  [-0.019637555, -0.078636046, 1.0982736],
];
const A98_RGB = [
  [1.398355744, -0.398355744, 0],
  [0, 1, 0],
  [0, -0.042928989, 1.042928989],
];
const PROPHOTO_RGB = [
  [2.03438085, -0.72763579, -0.30674506],
  [-0.228825732, 1.231742541, -0.00291681],
  [-0.008558829, -0.153266702, 1.161825531],
];
const REC2020 = [
  [1.660491002, -0.587641139, -0.072849863],
  [-0.124550475, 1.132899897, -0.008349423],
  [-0.018150763, -0.100578898, 1.118729661],
];

// OKLab leads to the cube roots of the three cones' responses, and the responses lead to linear sRGB.
const OKLAB = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const CONES = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

const D50_WHITE = [0.964295676, 1, 0.825104603];

function transform(matrix: number[][], [a, b, c]: number[]): number[] {
  return matrix.map((row) => row[0] * a + row[1] * b + row[2] * c);
}

/** With the rounded constants that three.js has, so that a goal equals its `Color` to the last bit. */
export function srgbToLinear(part: number): number {
  return part < 0.04045 ? part * 0.0773993808 : (part * 0.9478672986 + 0.0521327014) ** 2.4;
}

export function linearToSrgb(part: number): number {
  return part < 0.0031308 ? part * 12.92 : 1.055 * part ** (1 / 2.4) - 0.055;
}

const a98ToLinear = (part: number) => part ** (563 / 256);
const prophotoToLinear = (part: number) => (part < 1 / 32 ? part / 16 : part ** 1.8);
const rec2020ToLinear = (part: number) =>
  part < 0.081242858 ? part / 4.5 : ((part + 0.099296827) / 1.099296827) ** (1 / 0.45);

/** CSS mirrors each curve for negative parts. */
function decode(toLinear: (part: number) => number, parts: number[]): number[] {
  return parts.map((part) => Math.sign(part) * toLinear(Math.abs(part)));
}

/** The spaces of `color()`. */
export const PREDEFINED_SPACES: Record<string, ToLinearSrgb> = {
  srgb: (parts) => decode(srgbToLinear, parts),
  'srgb-linear': (parts) => parts,
  'display-p3': (parts) => transform(DISPLAY_P3, decode(srgbToLinear, parts)),
  'display-p3-linear': (parts) => transform(DISPLAY_P3, parts),
  'a98-rgb': (parts) => transform(A98_RGB, decode(a98ToLinear, parts)),
  'prophoto-rgb': (parts) => transform(PROPHOTO_RGB, decode(prophotoToLinear, parts)),
  rec2020: (parts) => transform(REC2020, decode(rec2020ToLinear, parts)),
  xyz: (parts) => transform(XYZ_D65, parts),
  'xyz-d65': (parts) => transform(XYZ_D65, parts),
  'xyz-d50': (parts) => transform(XYZ_D50, parts),
};

export function fromLab([lightness, a, b]: number[]): number[] {
  const y = (lightness + 16) / 116;
  // CIE Lab is a cube root of XYZ, but for a straight piece near black.
  const expand = (root: number) => (root > 6 / 29 ? root ** 3 : (108 / 841) * (root - 4 / 29));
  const xyz = [y + a / 500, y, y - b / 200].map((root, axis) => expand(root) * D50_WHITE[axis]);
  return transform(XYZ_D50, xyz);
}

export function fromOklab(parts: number[]): number[] {
  const responses = transform(OKLAB, parts).map((root) => root ** 3);
  return transform(CONES, responses);
}

// Wasm is embedded as printable ASCII, so that it survives a page of any encoding. A byte is written in base 86: a
// last digit from `(` up, after `%` or `&` if the first digit is 1 or 2. Unlike base64, this keeps repeated bytes
// alike, so it compresses nearly as well as the wasm itself. scripts/build/embed.js writes it.
const RADIX = 86;
const LAST_DIGIT_ZERO = 40;
const FIRST_DIGIT_ZERO = 36;

export function decodeWasm(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < LAST_DIGIT_ZERO) bytes[length] = (code - FIRST_DIGIT_ZERO) * RADIX;
    else bytes[length++] += code - LAST_DIGIT_ZERO;
  }
  return bytes.subarray(0, length);
}

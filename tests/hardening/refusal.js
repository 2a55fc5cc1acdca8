// Plays until the system refuses memory, and counts the refusals: a real one takes V8 about 150 ms.
import { Animator, translate } from 'tweenwarp';
import { identities } from '../support/poses.js';

const LIMIT = 64 * 2 ** 20;
const { grow } = WebAssembly.Memory.prototype;
let refusals = 0;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 65536 <= LIMIT) return grow.call(this, pages);
  refusals++;
  throw new RangeError('refused');
};

const animator = new Animator();
const motion = translate([1, 0, 0]);
const play = () => animator.play(identities(50_000), motion, { stagger: 1 });
let name;
try {
  for (let count = 0; count < 1000; count++) play();
} catch (error) {
  name = error.name;
}
WebAssembly.Memory.prototype.grow = grow;
console.log(JSON.stringify({ name, refusals, playsAgain: play().duration > 0 }));

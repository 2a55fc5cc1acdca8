// The buffer that three.js keeps for an attribute of an InstancedMesh. three.js makes, fills and deletes it as always.
// It calls the attribute's `onUpload` with the buffer still bound, which is how a pass comes to know it.
import type { BufferAttribute, InstancedMesh } from 'three';
import { holdsPlainFloats } from '../three/attributes.js';
import { flagUpload } from '../three/uploads.js';
import { type Destination, uploadFloats } from './destination.js';
import { lossesOf } from './losses.js';
import type { Mirror } from './mirror.js';
import { unwatchUploads, watchUploads } from './upload-watch.js';

export class MeshBuffer implements Destination {
  /** It is told of each upload by three.js. */
  mirror: Mirror | undefined = undefined;
  /** Why the GPU cannot write there, until three.js next uploads the attribute. */
  paused: string | undefined = undefined;
  moved?: () => void;
  returned?: () => void;
  private attribute: BufferAttribute | null = null;
  private known: WebGLBuffer | undefined = undefined;
  private losses = 0;
  /** The attribute has been flagged, so that its next upload will show the buffer. */
  private asked = false;

  /** `context` is a reason if the renderer has no WebGL2 context. */
  constructor(
    private readonly mesh: InstancedMesh,
    private readonly key: 'instanceMatrix' | 'instanceColor',
    readonly width: number,
    private context: WebGL2RenderingContext | string,
  ) {
    this.follow();
  }

  get gl(): WebGL2RenderingContext | undefined {
    return typeof this.context === 'string' ? undefined : this.context;
  }

  get capacity(): number {
    return this.mesh[this.key]?.count ?? 0;
  }

  /** The renderer has made the buffer, and a pass can write there. */
  get found(): boolean {
    return !!this.known;
  }

  private get plain(): boolean {
    return !!this.attribute && holdsPlainFloats(this.attribute, this.width);
  }

  obstacle(): string | undefined {
    if (typeof this.context === 'string') return this.context;
    this.follow();
    return this.plain ? this.paused : `The mesh's ${this.key} is not a plain attribute of floats.`;
  }

  buffer(): WebGLBuffer | undefined {
    if (!this.known && !this.asked && this.attribute) flagUpload(this.attribute, 0, Infinity, true);
    this.asked = true;
    return this.known;
  }

  upload(first: number, end: number): void {
    this.follow();
    const { gl, known, attribute, width } = this;
    if (!attribute) return;
    if (gl && known) uploadFloats(gl, known, attribute.array as Float32Array, width * first, width * end);
    else flagUpload(attribute, first, end, true);
  }

  /** three.js no longer has the buffer. */
  forget(): void {
    this.known = undefined;
    this.asked = false;
  }

  /** From now on, it leaves all uploads to three.js, for this reason. */
  giveUp(reason: string): void {
    this.context = reason;
    this.unhook();
    this.forget();
  }

  unhook(): void {
    if (this.attribute) unwatchUploads(this.attribute, this.uploaded);
  }

  /** The context may have been lost, the attribute replaced, or its callback. */
  private follow(): void {
    const losses = this.gl ? lossesOf(this.gl) : 0;
    if (losses !== this.losses) this.forget();
    this.losses = losses;
    const attribute = this.mesh[this.key];
    if (attribute !== this.attribute) {
      this.unhook();
      this.forget();
      this.attribute = attribute;
    }
    if (this.gl && attribute && this.plain && watchUploads(attribute, this.uploaded)) this.asked = false;
  }

  private readonly uploaded = () => {
    const { attribute } = this;
    this.follow();
    const { known } = this;
    const gl = this.gl as WebGL2RenderingContext;
    const bound = gl.getParameter(gl.ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
    // If it is another renderer that has uploaded the attribute, any other buffer may be bound here.
    const isOwn = known
      ? bound === known
      : !!bound && gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE) === attribute?.array.byteLength;
    if (isOwn && attribute === this.mesh[this.key]) {
      this.known = bound as WebGLBuffer;
      this.paused = undefined;
      this.mirror?.repair();
    }
  };
}

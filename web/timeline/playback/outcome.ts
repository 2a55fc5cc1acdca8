/** A promise of whether something ran to its end, with the means to keep it. */
export class Outcome {
  resolve!: (completed: boolean) => void;
  readonly promise = new Promise<boolean>((resolve) => (this.resolve = resolve));
}

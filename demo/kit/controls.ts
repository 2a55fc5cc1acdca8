import { element } from './dom.js';
import { watchHold } from './input.js';

export interface SliderOptions {
  min: number;
  max: number;
  value: number;
  /** A hundredth of the range by default. */
  step?: number;
  format?: (value: number) => string;
  /** Reports only once the slider is let go: for changes that are costly. */
  lazy?: boolean;
}

/** Setting `value` shows it, and does not call the control's listener. */
export interface Control<Value> {
  value: Value;
  readonly element: HTMLElement;
}

export interface ScrubBar extends Control<number> {
  /** True while the user holds it. */
  readonly held: boolean;
  /** Gives it another duration. */
  span(ms: number): void;
}

const meterPeriod = 400;

export const formatCount = (count: number): string => count.toLocaleString('en');

/** Labelled native controls below the canvas, and readouts above it. Listeners hear only the user's changes. */
export class Controls {
  constructor(
    private readonly panel: HTMLElement,
    private readonly overlay: HTMLElement,
  ) {}

  slider(label: string, options: SliderOptions, onChange: (value: number) => void): Control<number> {
    const { min, max, step = (max - min) / 100, format = (value) => `${+value.toFixed(2)}`, lazy } = options;
    const input = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}` });
    const output = element('output', { ariaHidden: 'true' });
    const describe = () => {
      const text = format(input.valueAsNumber);
      if (text !== output.value) output.value = input.ariaValueText = text;
    };
    input.addEventListener('input', describe);
    input.addEventListener(lazy ? 'change' : 'input', () => onChange(input.valueAsNumber));
    const control = {
      element: this.row('slider', label, input, output),
      get value() {
        return input.valueAsNumber;
      },
      set value(value) {
        input.valueAsNumber = value;
        describe();
      },
    };
    control.value = options.value;
    return control;
  }

  /**
   * A slider over round counts, and `value` and `most` themselves. A count that `onChange` refuses with a RangeError,
   * as when memory runs out, gives way to the last one.
   */
  count(label: string, value: number, most: number, onChange: (count: number) => void): void {
    const round = [1e2, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
    const counts = [...new Set([value, most, ...round.filter((count) => count < most)])].sort(
      (a, b) => a - b,
    );
    const format = (index: number) => formatCount(counts[index]);
    const options = { min: 0, max: counts.length - 1, step: 1, value: counts.indexOf(value), format };
    const slider = this.slider(label, { ...options, lazy: true }, (index) => {
      try {
        onChange(counts[index]);
        value = counts[index];
        problem.textContent = '';
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        problem.textContent = `This device cannot take ${format(index)}: ${error.message}`;
        slider.value = counts.indexOf(value);
        onChange(value);
      }
    });
    const problem = this.panel.appendChild(element('p', { className: 'problem', role: 'status' }));
  }

  /** A slider over `duration` milliseconds. Set its `value` each frame, and hold the scene still while `held`. */
  scrubBar(label: string, duration: number, onSeek: (ms: number) => void): ScrubBar {
    const format = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
    const slider = this.slider(label, { min: 0, max: duration, value: 0, format }, onSeek);
    const input = slider.element.querySelector('input')!;
    const span = (ms: number) => void Object.assign(input, { max: ms, step: ms / 500 });
    span(duration);
    return Object.defineProperty(Object.assign(slider, { span }) as ScrubBar, 'held', {
      get: watchHold(input),
    });
  }

  switch(label: string, on: boolean, onChange: (on: boolean) => void): Control<boolean> {
    const input = element('input', { type: 'checkbox', role: 'switch', checked: on });
    input.addEventListener('change', () => onChange(input.checked));
    return {
      element: this.row('switch', label, input),
      get value() {
        return input.checked;
      },
      set value(value) {
        input.checked = value;
      },
    };
  }

  select<Name extends string>(
    label: string,
    names: readonly Name[],
    value: Name,
    onChange: (name: Name) => void,
  ): Control<Name> {
    const select = element('select', {}, ...names.map((name) => element('option', { value: name }, name)));
    select.value = value;
    return this.textual('select', label, select, onChange);
  }

  /** A line of text, reported as it is typed. */
  field(label: string, value: string, onChange: (text: string) => void): Control<string> {
    const input = element('input', { type: 'text', value, spellcheck: false, autocapitalize: 'off' });
    return this.textual('field', label, input, onChange);
  }

  /** Lines of text that change, such as a table. Returns the means to set them. */
  monitor(label: string): (text: string) => void {
    const lines = element('pre', { className: 'monitor', tabIndex: 0, role: 'group', ariaLabel: label });
    this.panel.append(lines);
    return (text) => {
      if (lines.textContent !== text) lines.textContent = text;
    };
  }

  button(label: string, onPress: () => void): HTMLButtonElement {
    return this.panel.appendChild(element('button', { type: 'button', onclick: onPress }, label));
  }

  /** A row of buttons, of which the last one pressed is marked. */
  choice<Name extends string>(
    label: string,
    names: readonly Name[],
    value: Name,
    onPress: (name: Name) => void,
  ): Control<Name> {
    const buttons = names.map((name) => this.button(name, () => onPress((control.value = name))));
    const group = element(
      'div',
      { className: 'control buttons', role: 'group', ariaLabel: label },
      ...buttons,
    );
    const control = {
      element: this.panel.appendChild(group),
      get value() {
        return value;
      },
      set value(name) {
        value = name;
        buttons.forEach((button, index) => (button.ariaPressed = `${names[index] === name}`));
      },
    };
    control.value = value;
    return control;
  }

  /** A figure shown above the canvas. Returns the means to set it. */
  readout(label: string, color = ''): (text: string) => void {
    const figure = element('b', {}, '–');
    figure.style.color = color;
    this.overlay.append(element('div', { className: 'readout' }, element('span', {}, label), figure));
    return (text) => {
      if (figure.textContent !== text) figure.textContent = text;
    };
  }

  /** Moves a control up beside the readouts. */
  raise({ element }: Control<unknown>): void {
    this.overlay.append(element);
  }

  /** A readout of how long some work takes. Returns a function that runs the work, and times it. */
  meter(label: string, color?: string): (work: () => void) => void {
    const show = this.readout(label, color);
    // Browsers coarsen their clocks, so a single reading says little.
    let [total, runs, since] = [0, 0, performance.now()];
    return (work) => {
      const start = performance.now();
      work();
      total += performance.now() - start;
      runs++;
      if (start - since < meterPeriod) return;
      show(`${(total / runs).toFixed(2)} ms`);
      [total, runs, since] = [0, 0, start];
    };
  }

  private textual<Text extends string>(
    kind: string,
    label: string,
    input: HTMLInputElement | HTMLSelectElement,
    onChange: (text: Text) => void,
  ): Control<Text> {
    input.addEventListener('input', () => onChange(input.value as Text));
    return {
      element: this.row(kind, label, input),
      get value() {
        return input.value as Text;
      },
      set value(value) {
        input.value = value;
      },
    };
  }

  private row(kind: string, label: string, ...parts: HTMLElement[]): HTMLElement {
    const name = element('span', {}, label);
    return this.panel.appendChild(element('label', { className: `control ${kind}` }, name, ...parts));
  }
}

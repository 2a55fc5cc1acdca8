import { type Control, type Stage, element } from '../../kit/index.js';
import { findJumps } from './jumps.js';
import { examine } from './motion.js';
import { type Subject, colors, plot } from './plot.js';
import {
  type Recipe,
  combiners,
  cook,
  examples,
  finishers,
  ingredientNames,
  none,
  plain,
  takesAmount,
  typed,
} from './recipe.js';

const short = (value: number) => `${+value.toFixed(2)}`;

/** `min` and `max` leave out the two ends, where a curve may jump. */
function describeRange({ figures: { min, max, start, end } }: Subject): string {
  return `${short(Math.min(min, start, end))} to ${short(Math.max(max, start, end))}`;
}

function describeJumps({ jumps }: Subject): string {
  const largest = Math.max(...jumps.map(({ from, to }) => Math.abs(to - from)));
  return jumps.length ? `${jumps.length}, up to ${+largest.toPrecision(2)}` : 'none';
}

export default function curveLab(stage: Stage): void {
  const { canvas, controls } = stage;
  const pen = canvas.getContext('2d')!;
  const showCode = stage.listing('your curve');
  const showCss = stage.listing('your curve as CSS');
  const showRange = controls.readout('Range', colors.value);
  const showJumps = controls.readout('Jumps', colors.jump);
  const problem = element('p', { className: 'problem', role: 'status' });
  const [firstExample] = Object.keys(examples);
  let subject: Subject;

  const presets = controls.choice('Examples', Object.keys(examples), firstExample, load);
  presets.element.style.flexBasis = '100%';
  const edited = () => {
    presets.value = '';
    refresh();
  };
  const inputs: { [Key in keyof Recipe]: Control<Recipe[Key]> } = {
    first: controls.select('Take', ingredientNames, plain.first, edited),
    combiner: controls.select('combine by', combiners, plain.combiner, edited),
    second: controls.select('with', ingredientNames, plain.second, edited),
    finisher: controls.select('then', finishers, plain.finisher, edited),
    amount: controls.slider('Amount', { min: 0.05, max: 0.95, step: 0.01, value: plain.amount }, edited),
    text: controls.field('CSS or name', plain.text, edited),
  };
  inputs.text.element.after(problem);
  const keys = Object.keys(inputs) as (keyof Recipe)[];

  function load(name: string): void {
    const recipe = { ...plain, ...examples[name] };
    for (const key of keys) inputs[key].value = recipe[key];
    refresh();
  }

  function refresh(): void {
    const recipe = Object.fromEntries(keys.map((key) => [key, inputs[key].value])) as unknown as Recipe;
    const combined = recipe.combiner !== none;
    inputs.second.element.hidden = !combined;
    inputs.amount.element.hidden = !takesAmount(recipe);
    inputs.text.element.hidden = recipe.first !== typed && !(combined && recipe.second === typed);
    try {
      const { curve, code } = cook(recipe);
      const examined = examine(curve);
      subject = { ...examined, curve, jumps: findJumps(curve, examined.figures) };
      showCode(code);
      showCss(`transition-timing-function: ${subject.css};`);
      showRange(describeRange(subject));
      showJumps(describeJumps(subject));
      problem.textContent = '';
    } catch (error) {
      // The last good curve stays on show.
      problem.textContent = (error as Error).message;
    }
  }

  load(firstExample);
  stage.onFrame((time) => {
    const ratio = stage.pixelRatio;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    plot(pen, canvas.width / ratio, canvas.height / ratio, subject, time);
  });
}

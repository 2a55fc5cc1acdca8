// Draws the value, the velocity and a ball that rides the curve. Lengths are CSS pixels.
import type { Curve } from 'tweenwarp';
import type { Jump } from './jumps.js';
import { type examine, ride } from './motion.js';

export type Subject = ReturnType<typeof examine> & { curve: Curve; jumps: Jump[] };
type Pen = CanvasRenderingContext2D;
type Scale = (value: number) => number;

export const colors = {
  value: '#5eead4',
  velocity: '#a78bfa',
  jump: '#ff8fa3',
  grid: '#2c3450',
  label: '#9aa3c0',
};

const scale =
  (low: number, high: number, from: number, to: number): Scale =>
  (value) =>
    from + ((value - low) / (high - low)) * (to - from);

function line(pen: Pen, color: string, x0: number, y0: number, x1: number, y1: number, width = 1): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.beginPath();
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  pen.stroke();
}

function dot(pen: Pen, color: string, x: number, y: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function label(
  pen: Pen,
  color: string,
  text: string,
  x: number,
  y: number,
  textAlign: CanvasTextAlign,
): void {
  Object.assign(pen, {
    fillStyle: color,
    textAlign,
    textBaseline: 'middle',
    font: '12px system-ui, sans-serif',
  });
  pen.fillText(text, x, y);
}

/** A line through `samples` over a tinted area, with rules at `levels`. */
function graph(
  pen: Pen,
  color: string,
  samples: Iterable<number>,
  x: Scale,
  y: Scale,
  levels: number[],
): void {
  for (const level of levels) {
    line(pen, colors.grid, x(0), y(level), x(1), y(level));
    label(pen, colors.label, `${level}`, x(0) - 8, y(level), 'right');
  }
  pen.beginPath();
  [...samples].forEach((value, index, { length }) => pen.lineTo(x(index / (length - 1)), y(value)));
  Object.assign(pen, { strokeStyle: color, lineWidth: 2.5, lineJoin: 'round', fillStyle: `${color}18` });
  pen.stroke();
  pen.lineTo(x(1), y(0));
  pen.lineTo(x(0), y(0));
  pen.fill();
}

function drawVelocity(pen: Pen, subject: Subject, x: Scale, top: number, bottom: number, t: number): void {
  // A curve that stands upright somewhere would flatten all the rest.
  const limit = 25;
  const low = Math.max(Math.min(subject.figures.minVelocity, 0), -limit);
  const high = Math.min(Math.ceil(Math.max(subject.figures.maxVelocity - 1e-3, 1)), limit);
  const unclamped = scale(low, high, bottom, top);
  const y = (velocity: number) => unclamped(Math.min(Math.max(velocity, low), high));
  graph(pen, colors.velocity, subject.velocities, x, y, [0, high]);
  label(pen, colors.velocity, 'velocity', x(0) + 6, top + 11, 'left');
  dot(pen, '#fff', x(t), y(subject.curve.velocity(t)), 3.5);
}

export function plot(pen: Pen, width: number, height: number, subject: Subject, time: number): void {
  const { curve, values, figures, jumps } = subject;
  const { t, value } = ride(curve, time);
  const [top, divide, bottom] = [22, 0.68 * height, height - 18];
  const track = width - 40;
  const x = scale(0, 1, 36, track - 38);
  const shown = [0, 1, figures.min, figures.max, figures.start, figures.end];
  const y = scale(Math.min(...shown), Math.max(...shown), divide - 14, top);

  pen.clearRect(0, 0, width, height);
  line(pen, colors.grid, x(t), top, x(t), bottom);
  graph(pen, colors.value, values, x, y, [0, 1]);
  label(pen, colors.value, 'value', x(0) + 6, y(1) + 11, 'left');
  drawVelocity(pen, subject, x, divide + 14, bottom, t);
  for (const jump of jumps) {
    line(pen, colors.jump, x(jump.t), y(jump.from), x(jump.t), y(jump.to), 3.5);
    for (const end of [jump.from, jump.to]) dot(pen, colors.jump, x(jump.t), y(end), 4);
  }

  line(pen, colors.grid, track, y(0), track, y(1), 4);
  line(pen, `${colors.value}55`, x(t), y(value), track, y(value));
  for (let ago = 8; ago > 0; ago--) {
    dot(pen, `${colors.value}22`, track, y(ride(curve, Math.max(time - 22 * ago, 0)).value), 14 - ago);
  }
  dot(pen, colors.value, track, y(value), 14);
  dot(pen, '#fff', x(t), y(value), 4.5);
}

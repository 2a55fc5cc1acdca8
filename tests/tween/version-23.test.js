// What meets those who bring code written for Tween.js 23.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { jest } from '@jest/globals';
import { Group, Tween, update } from 'tweenwarp';
import byDefault, { TWEEN, Tween as LegacyTween } from 'tweenwarp/legacy';

const started = (group) => new Tween({ x: 0 }, group).to({ x: 1 }, 1e6).start(0);

function updateOften(times, between = () => {}) {
  for (let time = 0; time < times; time++) {
    update(time);
    between(time);
  }
}

test('the main entry warns once, and only of tweens that stand still', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  started().update(1);
  started().stop();
  started().end();
  started().pause(0);
  started(new Group());
  new Group().add(started());
  updateOften(100);
  let latest = started();
  updateOften(100, (time) => {
    latest.update(time);
    latest = started();
  });
  latest.update(0);

  started();
  const member = started(true);
  updateOften(100);
  member.remove();
  updateOften(59);
  expect(warn).not.toHaveBeenCalled();
  updateOften(1);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('tweenwarp/legacy'));
  updateOften(100);
  expect(warn).toHaveBeenCalledTimes(1);
  warn.mockRestore();
});

test('the legacy entry exports TWEEN by name', () => {
  expect(TWEEN).toBe(byDefault);
  expect(TWEEN.Tween).toBe(LegacyTween);
});

test('the legacy script defines the global TWEEN', () => {
  const script = readFileSync(new URL('../../dist/tweenwarp.legacy.min.js', import.meta.url), 'utf8');
  const page = { TextDecoder, console };
  runInNewContext(script, page);
  const object = { x: 0 };
  new page.TWEEN.Tween(object).to({ x: 8 }, 100).start(0);
  page.TWEEN.update(25);
  expect([object.x, page.TWEEN.VERSION]).toEqual([2, '23.1.1']);
});

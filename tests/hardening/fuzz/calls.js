// The public calls that the fuzz draws from, by name.
import { motions } from './motions.js';
import { sheetFile } from './scene.js';
import { damagedSheetText } from './sheet-files.js';

function noNaN(source) {
  const result = source();
  const numbers = typeof result === 'object' ? Object.values(result) : [result];
  if (numbers.some(Number.isNaN) || (typeof result === 'string' && result.includes('NaN')))
    throw new Error(`NaN from ${source}: ${numbers.slice(0, 10)}`);
}

export function timelineCalls(library, dice, scene, hooks) {
  const { chance, choice, either, flag, list, number, pick, some, spoil, time, whole } = dice;
  const { Animator, curves } = library;
  const { aimed, chaseOptions, curve, goals, labelName, motion, playOptions, spring } = motions(
    library,
    dice,
    scene,
    hooks,
  );
  const { targets } = scene;
  // A few kinds at a time, so that plays often meet on one target.
  const kinds = list(1, 3, () => pick(['pose', ...Object.keys(targets)]));
  const animators = [0, 1].map(
    () =>
      new Animator(
        some({
          onWake: () => hooks.meddle,
          onWarning: () => hooks.meddle,
          outside: () => pick(['base', 'ignore']),
          reducedMotion: () => chance(0.3),
        }),
      ),
  );
  const animator = () => animators[Number(chance(0.07))];
  const plays = [];
  const played = [];
  const withPlay = (use) => () => plays.length && use(pick(plays.slice(-6)));
  const layer = () => choice('body', 'belt', 'hat');
  const offset = () =>
    either(
      () => [number(), number()],
      () => () => (hooks.meddle(), [1, 2]),
    );

  const play = () => {
    const kind = pick(kinds);
    played.push([spoil(pick(targets[kind])), motion(kind)]);
    plays.push(animator().play(...played.at(-1), spoil(playOptions())));
  };
  const advance = () => animator().advance(time());
  const calls = {
    'play again': () => played.length && plays.push(animator().play(...pick(played), playOptions())),
    'play on': () => plays.push(animator().play(aimed(2), playOptions())),
    chase: () => {
      const kind = pick(kinds);
      plays.push(animator().chase(spoil(pick(targets[kind])), goals(kind), spoil(chaseOptions())));
    },
    scrub: withPlay((play) => play.scrub(number(0, 1), spoil(spring()))),
    update: () => animator().update(spoil(animators[0].time + dice.between(-20, 200))),
    'animator speed': () => (animator().speed = number(0, 3)),
    'animator stop': () =>
      animator()[pick(['stop', 'cancel'])](chance(0.2) ? undefined : spoil(pick(targets[pick(kinds)]))),
    'pause or resume': withPlay((play) => play[pick(['pause', 'resume', 'resume'])]()),
    reverse: withPlay((play) => play.reverse()),
    end: withPlay((play) => play[pick(['finish', 'stop', 'cancel'])]()),
    seek: withPlay((play) => play[pick(['seek', 'seek', 'playTo'])](either(time, time, labelName))),
    progress: withPlay((play) => (chance(0.3) ? play.restart() : (play.progress = number(0, 1)))),
    explain: () => {
      const target = spoil(pick(targets[pick(kinds)]));
      return [animator().plays(target), String(library.explain(animator(), target, whole(0, 1)))];
    },
    fadeOut: withPlay((play) => play.fadeOut(time())),
    speed: withPlay((play) => (play.speed = number())),
    weight: withPlay((play) => (play.weight = number(0, 1))),
    read: withPlay(({ time, duration, speed, weight, state, progress, label, finished }) =>
      noNaN(() => [
        time,
        duration,
        speed,
        weight,
        state,
        progress,
        label,
        finished,
        animator().time,
        animator().idle,
      ]),
    ),
    'outside change': () =>
      either(
        () => (pick(scene.objects).position.y += 1),
        () => pick(scene.objects).scale.setScalar(pick([0, -1, 2])),
        () => pick(scene.objects).rotation.set(1, 2, 3),
        () => pick(scene.matrices).fill(pick([0, 2]), 0, 3),
        () => (pick(scene.bags).x = 5),
        () => (scene.pointer.y = pick([0, NaN, 1e308])),
        () => pick(targets.warp).reset(),
      ),
    curve: () => {
      const shape = curves.mix(curve(), curve(), 0.5);
      const array = () => pick([Float32Array, Float64Array]).from([0, 1e-40, 0.3, 0.5, 1, 7]);
      noNaN(
        pick([
          () => shape(number(0, 1)),
          () => curves.sample(shape, spoil(array()), chance(0.5) ? undefined : spoil(array())),
          () => curves.rangeMap(either(number, array), number(), number(), number(), number(), shape),
          () => (chance(0.2) ? curves.analyze(shape) : shape.velocity(number(0, 1))),
          () => (chance(0.02) ? curves.toCss(shape) : curves.parse(spoil('ease-in'))(0.5)),
        ]),
      );
    },
    sprites: () => {
      const group = pick(scene.groups);
      either(
        () =>
          group.setLayer(
            layer(),
            some(
              { clips: () => choice('belt_{clip}_', 'body_hit_'), offset, zOrder: number, visible: flag },
              0.5,
            ),
          ),
        () => group.removeLayer(layer()),
        () => [
          group.frame(layer(), whole(0, 0)),
          group.offset(layer(), whole(0, 0)),
          group.clip,
          group.layers,
        ],
        () => [group.positions, group.uvs, group.pages, group.version],
        () => group[pick(['attach', 'detach'])](spoil({ position: { x: 0, y: 0 } }), some({ offset })),
        () => scene.sprite.onBeforeRender(),
        () => group.slice(choice('box')),
      );
    },
    construct: () =>
      either(
        () =>
          noNaN(
            () =>
              new library.Grid({
                width: number(1, 9),
                height: number(1, 9),
                columns: whole(1, 4),
                rows: whole(1, 4),
                ...some({ origin: () => [number(), number()], tiled: flag, normals: flag }),
              }).positions,
          ),
        () => {
          const file = JSON.parse(JSON.stringify(sheetFile()), (_, value) => spoil(value));
          return new library.SpriteGroup({ sheet: library.parseSheet(file), count: whole(1, 3) }).positions;
        },
        () => new library.SpriteGroup({ sheet: library.parseSheet(damagedSheetText(dice)) }).positions,
        () => new Animator(spoil({ onWake: spoil(undefined), reducedMotion: choice('user', true) })),
        () => library[pick(['instances', 'warpable', 'gridGeometry', 'spriteMesh', 'deg'])](spoil({})),
      ),
  };
  return {
    calls: [
      ...Object.entries(calls),
      ...Array(8).fill(['play', play]),
      ...Array(7).fill(['advance', advance]),
    ],
    stopAll(attempt) {
      for (const animator of animators) {
        animator[pick(['stop', 'cancel'])]();
        // What a getter ended in the middle of a draw is drawn, and freed, by the next.
        if (!animator.idle) attempt('the last update', () => animator.update(0));
      }
    },
  };
}

/** Tween.js puts up with bad input, so tweens have objects of their own, which bad input may leave holding NaN. */
export function tweenCalls(library, dice, { meddle, touch }) {
  const { chance, choice, either, flag, list, number, pick, some, spoil, time } = dice;
  const { Easing, Group, Interpolation, Tween, update, removeAll } = chance(0.5) ? library : library.legacy;
  const groups = [new Group(), new Group()];
  const tweens = [];
  let now = 0;
  const withTween = (use) => () => tweens.length && use(pick(tweens));
  const goals = () =>
    spoil(
      some(
        {
          x: () =>
            either(
              number,
              () => '+1',
              () => list(0, 4, () => number()),
            ),
          nosy: number,
          inner: () => ({ y: number() }),
          color: () => choice('#fff'),
          list: dice.vector,
        },
        0.6,
      ),
    );
  const settings = [
    (tween) => tween[pick(['delay', 'repeatDelay', 'duration'])](time()),
    (tween) => tween.repeat(choice(1, 3, Infinity)),
    (tween) => tween[pick(['yoyo', 'dynamic'])](flag()),
    (tween) =>
      tween.easing(
        spoil(
          pick([
            Easing.Bounce.Out,
            Easing.generatePow(number()).In,
            library.curves.back.in,
            (t) => (touch(), t),
          ]),
        ),
      ),
    (tween) =>
      tween.interpolation(
        choice(Interpolation.Bezier, Interpolation.CatmullRom, (values) => (touch(), values[0])),
      ),
    (tween) =>
      tween[pick(['onStart', 'onEveryStart', 'onUpdate', 'onRepeat', 'onComplete', 'onStop'])](spoil(meddle)),
    (tween) => tween.chain(...list(0, 1, () => pick(tweens))),
    (tween) => tween.to(goals(), time()),
  ];
  const make = () => {
    const object = {
      ...{ x: number(), inner: { y: 0 }, color: '#000', list: [0, 0, 0] },
      get nosy() {
        return (touch(), 0);
      },
      set nosy(_) {
        touch();
      },
    };
    const tween = new Tween(object, pick(groups));
    tweens.push(tween);
    tween.to(goals(), time());
    list(0, 4, () => pick(settings)(tween));
    tween.start(spoil(now));
  };
  const step = () =>
    pick([...groups, ...groups, { update }]).update(spoil((now += dice.between(-10, 90))), chance(0.5));
  const calls = {
    'tween setting': withTween((tween) => pick(settings)(tween)),
    'tween control': withTween((tween) =>
      tween[pick(['start', 'startFromCurrentValues', 'pause', 'resume', 'update'])](spoil(now)),
    ),
    'tween end': withTween((tween) => tween[pick(['stop', 'end', 'stopChainedTweens'])]()),
    'tween group': withTween((tween) =>
      pick(groups)[pick(['add', 'add', 'remove', 'removeAll', 'getAll'])](tween),
    ),
  };
  return {
    calls: [
      ...Object.entries(calls),
      ...Array(2).fill(['tween', make]),
      ...Array(3).fill(['tween update', step]),
    ],
    stopAll() {
      for (const tween of tweens) tween.chain().onStop(undefined).stop();
      removeAll();
      if (dice.givesWrongTypes || dice.givesExtremes) return;
      noNaN(() => tweens.flatMap(({ _object: { x, inner, list } }) => [x, inner.y, ...list]));
    },
  };
}

// The motion of the demo's product page, as a GSAP user would write it, in the same layout.
import { gsap } from 'gsap';
import { Color, Vector3 } from 'three';

// #region
export function productPage(camera, { parts, apart, body, wheel, scout, marker }, onLabel) {
  const entrance = { duration: 1, ease: 'power2.inOut', stagger: { amount: 0.6, from: 'center' } };
  const [positions, materials] = [parts.map((part) => part.position), parts.map((part) => part.material)];
  gsap.set(materials, { transparent: true });
  gsap.from(positions, { y: '+=3', ...entrance });
  gsap.from(materials, { opacity: 0, ...entrance });
  const circle = { angle: 0 };
  const start = scout.position.clone();
  gsap.to(circle, { angle: 2 * Math.PI, duration: 9, ease: 'none', repeat: -1 });

  const subjects = [body, body, wheel, scout];
  const look = { leg: 0 };
  const page = gsap.timeline({ paused: true, defaults: { duration: 1, ease: 'power2.inOut' } });
  const flight = ([x, y, z], leg) => page.to(camera.position, { x, y, z }).to(look, { leg }, '<');
  const offset = (axis) => (index) => `+=${apart[index][axis]}`;
  page.addLabel('Rover');
  flight([-5, 4, 8], 1).to(positions, { x: offset('x'), y: offset('y'), z: offset('z') }, '<');
  page.addLabel('Inside');
  flight([4, -0.5, 5], 2).addLabel('Wheel');
  flight([0, 3, 12], 3).addLabel('Scout');

  let section;
  gsap.ticker.add(() => {
    scout.position.copy(start).applyAxisAngle(scout.up, circle.angle);
    scout.rotation.y = circle.angle;
    const leg = Math.min(Math.floor(look.leg), 2);
    camera.lookAt(
      new Vector3().lerpVectors(subjects[leg].position, subjects[leg + 1].position, look.leg - leg),
    );
    if (page.currentLabel() !== section) onLabel((section = page.currentLabel()));
  });
  const [toX, toY, toZ] = ['x', 'y', 'z'].map((axis) => gsap.quickTo(marker.position, axis));

  return {
    page,
    scroll: (progress) => gsap.to(page, { progress, overwrite: true }),
    paint(text) {
      const { r, g, b } = new Color(text);
      gsap.to(body.material.color, { r, g, b, duration: 1, overwrite: true });
    },
    point: ({ x, y, z }) => (toX(x), toY(y), toZ(z)),
  };
}
// #endregion

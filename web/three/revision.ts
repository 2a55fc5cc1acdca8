import { REVISION } from 'three';

/** Throws if three.js is too old for `user`. The package accepts any version, since only this entry needs one. */
export function checkRevision(user: string, oldest = 159): void {
  if (parseInt(REVISION, 10) >= oldest) return;
  throw new Error(
    `${user} needs three.js 0.${oldest} or later, but found revision ${REVISION}: upgrade three`,
  );
}

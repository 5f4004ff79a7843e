// The version of the site that this page is: its offline copy, and its place among those that the browser has run.

import { recall, remember } from '../../board/page/lib/storage.js';

/** The folder of this version's files. */
export const FILES = new URL('..', import.meta.url);
const SITE = new URL('..', FILES);
const VERSION = FILES.href.slice(SITE.href.length, -1);

const KEY = `versions ${SITE.pathname}`;
/** The versions that have run here, the latest last. */
const used = () => recall(KEY, /** @type {string[]} */ ([]));
const becomeLatest = () => remember(KEY, [...used().filter((version) => version !== VERSION), VERSION]);
if (!used().includes(VERSION)) becomeLatest();

/** Whether a later version has run here. This one might damage what that has saved, and so must not open it. */
export const isOutdated = () => used().includes(VERSION) && used().at(-1) !== VERSION;

/** Goes on to the version that the host has, if it can be reached. That may be this one, put back. */
export async function catchUp() {
  const response = await fetch(SITE, { cache: 'no-store' }).catch(() => null);
  if (!response?.ok) return;
  if ((await response.text()).includes(`${VERSION}/`)) return void becomeLatest();
  // The offline copy could bring this same page back. The next page registers it again.
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.scope === SITE.href) await registration.unregister();
  location.reload();
}

/** Has the offline copy made, mended or replaced. Only a secure page can work offline. */
export async function keepForOffline() {
  const registration = await navigator.serviceWorker?.register(new URL('service-worker.js', SITE));
  if (!registration) return;
  // Offline there is nothing to update to.
  await registration.update().catch(() => {});
  const { installing, waiting, active } = registration;
  [installing, waiting, active].forEach((worker) => worker?.postMessage(VERSION));
}

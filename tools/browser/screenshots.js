// Takes pictures of the page to look at: `npm run screenshots -- FOLDER [PATTERN]`.
// docs/images/board.png is `analyse-desktop-light`.

/** @import { BrowserContextOptions, Page } from 'playwright-core' */
import { join } from 'node:path';
import { Server, analysis, button, choose, launch, lift, newPage, type } from './harness.js';

const [folder = '.', pattern = ''] = process.argv.slice(2);
const SETTLE_MS = 1200;
const MIDDLEGAME = '1a3a1a/2df2b1/1c6/5a2/1A6/5A1C/1ADD1H2/2B1A1A1 w 0 17';
const GAME = `startpos moves Rh2h3 Rd6d5 Rf2f3 Rf8e8 Re1d1 Bd8me8 Bf3mg3 Rb8b7 Rc3c2 Be8me7 Bg3me3 Be7mc7 Be3md2 Rh6h7
  Bd1mc1 Ba7mb7 Bc2mb2 Bc7mf6 Bc1md2 Bf6mb7 Bb2ma3 Bb7mg7 Ba3ma1 Sg7mh7g8 Ra1c2 Bh7mh8 Ne2m3 Nf8m3 Nc3m3 Nh7m3 Nd3m3 Ng7m3`;

/** @type {Record<string, BrowserContextOptions>} */
const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  small: { viewport: { width: 320, height: 568 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

/** @type {Record<string, [address: string, act: (page: Page) => Promise<unknown>]>} */
const SCENES = {
  welcome: ['', (page) => lift(page, 'c3')],
  coach: [
    analysis('e6a/8/8/3d4/3B4/8/8/A3F2C w'),
    async (page) => {
      for (const name of ['Play on', 'Start']) await button(page, name).click();
      await page.locator('.play .awake').waitFor();
      await type(page, 'Re1-e4');
      await button(page, 'Take it back').waitFor();
    },
  ],
  won: [analysis('8/8/8/8/8/8/8/Aa6 w'), win],
  games: [analysis('8/8/8/8/8/8/8/Aa6 w'), (page) => win(page).then(() => button(page, 'Games').click())],
  setup: ['', (page) => button(page, 'New game').click()],
  swap: [
    '',
    async (page) => {
      for (const name of ['New game', 'Swap', 'Choose', 'Start']) await button(page, name).click();
      await button(page, 'Play White').waitFor();
    },
  ],
  book: [analysis('startpos'), (page) => button(page, 'Book').click()],
  choice: ['#/learn/32', (page) => button(page, 'Play White').waitFor()],
  learn: ['#/learn/13', (page) => lift(page, 'b2').then(() => choose(page, 'd2'))],
  puzzle: ['#/puzzles', (page) => page.locator('.liftable').first().click()],
  solution: ['#/puzzles/40', (page) => button(page, 'Solution').click()],
  wall: ['#/learn/31', (page) => type(page, 'Rg3-e3')],
  offer: ['#/learn/34', (page) => page.locator('.awake').waitFor().then(() => button(page, 'Show me').click())],
  notes: [
    analysis(`${MIDDLEGAME} moves Rh3-h4`),
    async (page) => {
      await page.getByLabel('Comment').fill('The 3 steps up.\nNow the 2 is a worry.');
      await page.getByLabel('Glyph of the move').selectOption('5');
      await button(page, 'Draw').click();
      for (const cell of ['g7', 'g5', 'f5', 'f5']) await page.locator(`[data-cell=${cell}]`).click();
    },
  ],
  preview: [analysis('startpos'), (page) => page.locator('.lines .move').nth(2).hover()],
  tags: [analysis(MIDDLEGAME), (page) => button(page, 'Tags').click()],
  library: [
    analysis(MIDDLEGAME),
    async (page) => {
      await page.getByLabel('Name of the analysis').fill('A middlegame');
      await button(page, 'Library').click();
    },
  ],
  positions: [
    analysis(MIDDLEGAME),
    async (page) => {
      await button(page, 'In and out').click();
      await page.getByLabel('Paste a FEN or a PGN').fill(`${MIDDLEGAME}\nstartpos ; id The start\n8/8 w`);
      await button(page, 'Load').click();
    },
  ],
  rules: ['', (page) => button(page, 'Rules').click()],
  editor: [analysis(MIDDLEGAME), (page) => button(page, 'Set up').click()],
  exchange: [analysis(MIDDLEGAME), (page) => button(page, 'In and out').click()],
  sow: [
    analysis(MIDDLEGAME),
    async (page) => {
      await lift(page, 'f2');
      await button(page, 'Sow').click();
      for (const cell of ['e2', 'e3', 'e4']) await choose(page, cell);
    },
  ],
  analyse: [
    analysis(MIDDLEGAME),
    async (page) => {
      await button(page, 'Insight').click();
      await page.locator('.ratings').waitFor();
    },
  ],
  field: [
    analysis(MIDDLEGAME),
    async (page) => {
      await button(page, 'Insight').click();
      for (const overlay of ['Force field', 'Threats']) await page.getByLabel(overlay, { exact: true }).check();
      await page.locator('.extremum').first().waitFor();
    },
  ],
  worth: [
    analysis(MIDDLEGAME),
    async (page) => {
      await button(page, 'Insight').click();
      for (const overlay of ['Worth', 'Plan']) await page.getByLabel(overlay, { exact: true }).check();
      await page.locator('.plans').scrollIntoViewIfNeeded();
    },
  ],
  game: ['', (page) => watchEngines(page, 14)],
  review: [
    analysis(GAME),
    async (page) => {
      await button(page, 'Review').click();
      await button(page, 'Review the game').click();
      await page.locator('progress').waitFor({ state: 'detached' });
      await page.locator('.moment').first().click();
    },
  ],
};

/**
 * @param {Page} page
 * @param {number} plies
 */
async function watchEngines(page, plies) {
  for (const name of ['New game', 'Two engines', '3+2', 'Start']) await button(page, name).click();
  await page.locator('.score-sheet .move').nth(plies).or(page.locator('.result')).first().waitFor();
}

/** @param {Page} page */
async function win(page) {
  for (const name of ['Play on', 'Start']) await button(page, name).click();
  await page.locator('.play .awake').waitFor();
  await type(page, 'Ba1+b1');
  await page.locator('.result').waitFor();
}

const [browser, server] = await Promise.all([launch(), new Server('--nodes', '3000').start()]);
try {
  for (const [scene, [address, act]] of Object.entries(SCENES)) {
    for (const [device, options] of Object.entries(DEVICES)) {
      for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
        const name = `${scene}-${device}-${colorScheme}`;
        if (!new RegExp(pattern).test(name)) continue;
        const { page, errors } = await newPage(browser, { ...options, colorScheme });
        await page.goto(server.url + address);
        await act(page).catch((error) => errors.push(error.message));
        await page.waitForTimeout(SETTLE_MS);
        await page.evaluate('scrollTo(0, 0)');
        await page.screenshot({ path: join(folder, `${name}.png`) });
        console.log(name, ...errors);
        await page.context().close();
      }
    }
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}

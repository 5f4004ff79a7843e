import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BINARY, analysis, button, shows, type } from '../harness.js';
import { fenOf, says, scenario, sees } from './suite.js';

const PUZZLES = readFileSync(new URL('../../../positions/puzzles.txt', import.meta.url), 'utf8').split('\n');

/** Asks the engine about a position, and returns the words of its answer. */
function engine(position, question) {
  const input = `position fen ${position}\n${question}\n`;
  return execFileSync(BINARY, { input, encoding: 'utf8' }).trim().split(' ').slice(1);
}

const wire = (move) => move.replaceAll('-', '').replace(/[+=]/g, 'm');
const ratingOf = async (page) => Number(await page.locator('.standing strong').textContent());

/** The puzzle on the board, once it takes moves: its position, its line, and the moves that it asks for. */
async function current(page) {
  await page.locator('.board.awake').waitFor();
  const fen = await fenOf(page);
  const entry = PUZZLES.find((line) => line.startsWith(fen));
  const line = /; line (.+)/.exec(entry)[1].split(' ');
  const count = Number(/; (?:win|find) (\d+)/.exec(entry)[1]);
  return { fen, line, asked: line.filter((_, ply) => ply % 2 === 0).slice(0, count) };
}

async function solveCurrent(page) {
  const puzzle = await current(page);
  for (const move of puzzle.asked) await type(page, move);
  await sees(page, 'Solved!');
  return puzzle;
}

/** Opens the puzzle that has this position. */
async function openPuzzle(open, fen) {
  const rating = (line) => Number(/; rating (\d+)/.exec(line)[1]) * 100 + Number(/; (?:win|find) (\d+)/.exec(line)[1]);
  const sorted = PUZZLES.filter((line) => line.includes('; rating')).sort((a, b) => rating(a) - rating(b));
  return open(`#/puzzles/${sorted.findIndex((line) => line.startsWith(fen)) + 1}`);
}

scenario('a win tells a slow move from a losing one, and takes any move that wins in time', async ({ open }) => {
  const page = await openPuzzle(open, '2b3b1/8/3D4/8/8/8/8/8 w');
  await type(page, 'Rd6-c7');
  await sees(page, /Rd6-c7 loses\./);
  await button(page, 'Try again').click();
  await type(page, 'Rd6-d5');
  await sees(page, /does not win in time: after \S+ there is no win in 1 move/);
  assert.equal((await fenOf(page)).split(' ')[1], 'w', 'the defence is on the board');
  await button(page, 'Try again').click();
  await type(page, 'Bd6+c8');
  await sees(page, 'is right. The answer is');

  await page.locator('.board.awake').waitFor();
  const position = await fenOf(page);
  const wins = (move) => JSON.parse(engine(`${position} moves ${move}`, 'status').join(' ')).result === 'loss';
  const rank = position.split('/').findIndex((row) => row.includes('b'));
  const takes = engine(position, 'moves').filter((move) => move.includes(`m`) && move.endsWith(String(8 - rank)));
  await type(page, takes.find(wins));
  await sees(page, 'Solved! It will come back.');
  await page.reload();
  await sees(page, /^1 of \d+ solved · 1 to come back/);
});

scenario('each kind of tactic can be solved and stepped through, and raises the rating', async ({ open }) => {
  const page = await open('#/puzzles');
  for (const kind of ['mass', 'double-hit', 'catapult', 'build-centre', 'save-centre', 'defence']) {
    await page.getByLabel('Any kind').selectOption(kind);
    const before = await ratingOf(page);
    const { fen, line } = await solveCurrent(page);
    assert.ok((await ratingOf(page)) > before, kind);
    assert.deepEqual(await page.locator('.walk .notation').allTextContents(), line);
    await button(page, 'First move').click();
    await shows(page, fen);
    await page.keyboard.press('ArrowRight');
    await says(page, line[0]);
    await page.keyboard.press('End');
    await says(page, line.at(-1));
  }
});

scenario('a failed puzzle costs rating once, and comes back after three others', async ({ open }) => {
  const page = await open('#/puzzles');
  await page.getByLabel('Any kind').selectOption('mass');
  const { fen, line } = await current(page);
  const wrong = engine(fen, 'moves').find((move) => move !== wire(line[0]));
  await type(page, wrong);
  await page.locator('.task.wrong').waitFor();
  const lowered = await ratingOf(page);
  assert.ok(lowered < 600);
  await button(page, 'Solution').click();
  await sees(page, `The solution is ${line[0]}. It will come back.`);
  assert.equal(await ratingOf(page), lowered);
  for (let other = 0; other < 3; other++) {
    await button(page, 'Next puzzle').click();
    assert.notEqual((await solveCurrent(page)).fen, fen);
  }
  const rating = await ratingOf(page);
  await button(page, 'Next puzzle').click();
  await sees(page, 'Once more.');
  assert.equal((await solveCurrent(page)).fen, fen);
  await sees(page, /^4 of \d+ solved$/);
  assert.equal(await ratingOf(page), rating);
});

scenario('hints count, and a reload does not forget them', async ({ open }) => {
  const page = await open('#/puzzles');
  const { line } = await current(page);
  await button(page, 'Hint').click();
  await sees(page, /^Look for an? [a-z ]+\.$/);
  await button(page, 'Hint').click();
  await page.locator('.layer-goal circle').waitFor();
  await button(page, 'Hint').click();
  await says(page, `Try ${line[0]}`);
  await page.reload();
  await sees(page, '3 hints');
  await solveCurrent(page);
  await sees(page, 'It will come back');
  assert.ok((await ratingOf(page)) < 600);
});

scenario('the player’s own mistake is a puzzle, and earlier progress is kept', async ({ open }) => {
  const page = await open('#/learn');
  const fen = '7a/8/8/3d4/8/8/8/A3F3 w 0 1';
  const mistake = { variant: 'standard', fen, played: 'Re1-e4', line: ['Be1+d5'] };
  await page.evaluate((stored) => Object.assign(localStorage, stored), {
    'dualchess.1.mistakes': JSON.stringify([mistake]),
    'dualchess.1.puzzles': '["2b3b1/8/3D4/8/8/8/8/8 w 22 12"]',
  });
  await page.getByRole('link', { name: 'Puzzles' }).click();
  await sees(page, /^1 of \d+ solved/);
  await page.getByLabel('Any kind').selectOption('mistake');
  await page.locator('.layer-arrows .mistaken').waitFor();
  await type(page, 'Re1-e4');
  await sees(page, 'That is the move of your game');
  await button(page, 'Try again').click();
  await type(page, 'Be1+d5');
  await sees(page, 'Solved!');
  assert.equal(await ratingOf(page), 600);
});

scenario('the review of a game against the engine sets the player’s blunder as a puzzle', async ({ open }) => {
  const game = analysis('7a/8/8/3d4/8/8/8/A3F3 w moves Re1-e4 Bd5+e4');
  const page = await open(`${game}&${new URLSearchParams({ review: 'yes', Black: 'dualchess, level 5' })}`);
  await page.locator('.review').getByRole('link', { name: 'Puzzles' }).click();
  await page.getByLabel('Any kind').selectOption('mistake');
  await shows(page, '7a/8/8/3d4/8/8/8/A3F3 w');
  await type(page, 'Be1+d5');
  await sees(page, 'Solved!');
});

scenario('no filter leaves the list empty', async ({ open }) => {
  const page = await open('#/puzzles/1');
  await page.getByLabel('Any theme').selectOption('sacrifice');
  const lengths = page.getByLabel('Any length');
  assert.ok(await lengths.locator('option:disabled').count());
  for (const option of await lengths.locator('option:enabled').all()) {
    await lengths.selectOption(await option.getAttribute('value'));
    assert.ok(await page.locator('.tiles button').count());
  }
});

scenario('two tabs keep each other’s solved puzzles', async ({ open }) => {
  const first = await open('#/puzzles/1');
  const second = await first.context().newPage();
  await second.goto(first.url().replace(/1$/, '2'));
  await second.locator('.board.awake').waitFor();
  for (const page of [first, second]) {
    await page.bringToFront();
    await solveCurrent(page);
  }
  for (const page of [first, second]) await sees(page, /^2 of \d+ solved/);
  assert.equal(await ratingOf(first), await ratingOf(second));
});

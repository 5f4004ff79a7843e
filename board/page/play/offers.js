// Offers between two browsers.

/** @import { GameView, Side } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { button, html } from '../lib/dom.js';

/** @type {Record<string, {verb: string, object: string, name: string}>} */
const OFFERS = {
  take_back: { verb: 'ask', object: 'for a take-back', name: 'the take-back' },
  swap: { verb: 'ask', object: 'to swap sides', name: 'the swap of sides' },
  draw: { verb: 'offer', object: 'a draw', name: 'the draw' },
  rematch: { verb: 'offer', object: 'a rematch', name: 'the rematch' },
};

/**
 * An offer stands in its maker's strip. That has no other button, so a click that was meant for one cannot accept it.
 * @param {GamePage} page
 * @param {GameView} game
 * @param {Side} side
 */
export function offerBar(page, { offer, yours }, side) {
  if (offer?.yours !== yours.includes(side)) return null;
  const { verb, object } = OFFERS[offer.kind];
  const words = offer.yours ? [`You ${verb} ${object}.`] : [html('span', {}, 'Your friend '), `${verb}s ${object}.`];
  return [
    html('p', { class: 'offer', role: 'alert' }, ...words),
    !offer.yours && button('Accept', () => page.act('accept', { offer: offer.kind }), { look: 'primary' }),
    button(offer.yours ? 'Withdraw' : 'Decline', () => page.act('decline')),
  ];
}

/** @param {NonNullable<GameView['dropped']>} dropped */
export const droppedText = ({ kind, withdrawn }) =>
  `Your friend ${withdrawn ? 'no longer wants' : 'has declined'} ${OFFERS[kind].name}.`;

// A plain trick-taking game with hidden hands. Its state is padded with character sheets to `stateBytes`.
const { INVALID_MOVE, TurnOrder } = require("boardgame.io/core");

const SUITS = ["coins", "cups", "swords", "wands"];
const DECK = [
  ...SUITS.flatMap((suit) => Array.from({ length: 14 }, (_, n) => `${suit}-${n + 1}`)),
  ...Array.from({ length: 22 }, (_, n) => `trump-${n}`),
];
const HAND = 7;

const strength = (card, led) => {
  const [suit, rank] = card.split("-");
  return suit === "trump" ? 100 + Number(rank) : led.startsWith(suit) ? Number(rank) : rank / 2;
};

function setup({ ctx, random }, { stateBytes }) {
  const shoe = random.Shuffle(DECK);
  const seats = Array.from({ length: ctx.numPlayers }, (_, seat) => ({ name: `Player ${seat}`, tricks: 0 }));
  const G = { hands: seats.map(() => shoe.splice(0, HAND)), shoe, discards: [], trick: [], seats, sheets: [] };
  // Each sheet is one string, the cheapest shape for the peer to copy, freeze and encode.
  const sheet = "A traveller with a past. ".repeat(stateBytes).slice(0, (stateBytes - JSON.stringify(G).length) / 4);
  return { ...G, sheets: seats.map(() => sheet) };
}

function playCard({ G, playerID, random }, card, interpretation) {
  const hand = G.hands[playerID];
  if (!hand.includes(card) || typeof interpretation !== "string") return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push({ seat: Number(playerID), card });
  if (G.trick.length === G.seats.length) {
    const led = G.trick[0].card;
    const best = G.trick.reduce((a, b) => (strength(b.card, led) > strength(a.card, led) ? b : a));
    G.seats[best.seat].tricks += 1;
    G.discards.push(...G.trick.map((play) => play.card));
    G.trick = [];
  }
  if (G.shoe.length === 0) [G.shoe, G.discards] = [random.Shuffle([...G.discards]), []];
  hand.push(G.shoe.pop());
}

module.exports = {
  name: "tricks",
  setup,
  moves: { playCard: { move: playCard, client: false } },
  turn: { order: TurnOrder.DEFAULT, maxMoves: 1 },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    handSizes: G.hands.map((hand) => hand.length),
    shoeSize: G.shoe.length,
    discards: G.discards,
    trick: G.trick,
    seats: G.seats,
  }),
  disableUndo: true, // Otherwise every move also stores earlier states.
  deltaState: false, // Working out a patch for each seat costs more than sending the view.
};

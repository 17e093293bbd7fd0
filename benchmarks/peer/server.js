// node server.js PORT, with DATABASE_URL set.
const { PostgresStore } = require("bgio-postgres");
const { CreateGameReducer, ProcessGameConfig } = require("boardgame.io/internal");
const { Server, SocketIO } = require("boardgame.io/server");
const game = require("./game");

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 32, idle: 600_000 } });
const socketOpts = { transports: ["websocket"], perMessageDeflate: false };
const server = Server({ games: [game], db, transport: new SocketIO({ socketOpts }), origins: false });

// Gives a match a history with the peer's own reducer and store, sparing the benchmark minutes of set-up.
// Every match that asks gets the same one.
let history;
server.router.post("/age/:id/:moves", async (http) => {
  const { state } = await db.fetch(http.params.id, { state: true });
  history ??= play(state, Number(http.params.moves), http.query.words);
  await db.setState(http.params.id, history.state, history.log);
  http.body = {};
});

// The peer announces a move before it stores it. For a match that asks, this notes when each move was stored.
const stored = new Map();
const setState = db.setState.bind(db);
db.setState = (id, ...rest) => {
  const storing = setState(id, ...rest);
  if (stored.has(id)) storing.then(() => stored.get(id).push(Number(process.hrtime.bigint()) / 1e9));
  return storing;
};
server.router.post("/stored/:id", (http) => {
  http.body = stored.get(http.params.id) ?? [];
  stored.set(http.params.id, []);
});

function play(state, moves, words) {
  const reduce = CreateGameReducer({ game: ProcessGameConfig(game) });
  const log = [];
  while (state._stateID < moves) {
    const playerID = state.ctx.currentPlayer;
    const payload = { type: "playCard", args: [state.G.hands[playerID][0], words], playerID };
    const { deltalog, ...next } = reduce(state, { type: "MAKE_MOVE", payload });
    log.push(...deltalog);
    state = next;
  }
  return { state, log };
}

// `server.run` would listen on every interface, so its `listen` is held to loopback.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));

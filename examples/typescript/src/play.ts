/**
 * Plays a session against stand-ins, knowing no rules.
 *
 *     TRIONFI_SIGNUP=open trionfi serve
 *     npm ci && npm run build && npm run play -- http://127.0.0.1:8000
 */

import { webcrypto } from "node:crypto";
import { connect, follow, ok, Refused, type Schemas } from "./client.js";

globalThis.crypto ??= webcrypto as Crypto; // Node 18 does not have it as a global.

const MOVES = 60;
const server = process.argv[2] ?? "http://127.0.0.1:8000";

const login = { username: `ada-${crypto.randomUUID().slice(0, 8)}`, password: crypto.randomUUID() };
await ok(connect(server).POST("/api/v1/users", { body: login }));
const { token } = await ok(connect(server).POST("/api/v1/tokens", { body: { ...login, name: "TypeScript" } }));
const api = connect(server, token);

const sandbox = await ok(api.POST("/api/v1/sandbox", { body: { ruleset: "star-moon-cross" } }));
const path = { campaign: sandbox.id };
let table = sandbox.table;

/** Takes the first move on offer, and ends the session once it has run for a while. */
async function move() {
  const offers = table.legal_moves.filter((offer) => offer.group === "play");
  const offer = offers.find(({ type }) => type === "end_session" && table.version > MOVES) ?? offers[0]!;
  const params = { path, header: { "If-Match": `"${table.version}"` } };
  try {
    await ok(api.POST("/api/v1/campaigns/{campaign}/moves", { params, body: offer.example as Schemas["TableMove"] }));
  } catch (error) {
    // Someone else moved first. Their event is on its way, and then we choose again.
    if (!(error instanceof Refused && error.problem.code === "stale_version")) throw error;
  }
}

let seen = 0;
for await (const event of follow(api, sandbox.id, "0")) {
  console.log(event.id, event.text);
  if (event.version <= seen) continue;
  table = await ok(api.GET("/api/v1/campaigns/{campaign}/table", { params: { path } }));
  seen = table.version;
  if (table.phase === "between_sessions" && table.version > MOVES) break;
  if (table.waiting_on.includes(table.you.seat!)) await move();
}
console.log("The session is over. The next one's seating:", JSON.stringify(table.next_seating));

/** A client whose types are generated from the OpenAPI document, and which survives a bad connection. */

import { EventSourceParserStream } from "eventsource-parser/stream";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Client = ReturnType<typeof connect>;

const ATTEMPTS = 6;

export class Refused extends Error {
  constructor(readonly problem: Schemas["ProblemDetails"]) {
    super(problem.detail);
  }
}

export const pause = (seconds: number) => new Promise((wake) => setTimeout(wake, seconds * 1000));

/** Every attempt at a write carries the same key, so the write happens once. */
async function persist(request: Request): Promise<Response> {
  if (request.method !== "GET") request.headers.set("Idempotency-Key", crypto.randomUUID());
  for (let attempt = 1; ; attempt++) {
    let wait = 2 ** attempt / 8;
    try {
      const reply = await fetch(request.clone(), { signal: request.signal });
      if (![429, 502, 503, 504].includes(reply.status) || attempt === ATTEMPTS) return reply;
      wait = Number(reply.headers.get("Retry-After") ?? wait);
    } catch (lost) {
      if (attempt === ATTEMPTS || request.signal.aborted) throw lost;
    }
    await pause(wait);
  }
}

export function connect(baseUrl: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl, headers, fetch: persist });
}

/** The reply's data, or else the refusal is thrown. */
export async function ok<Data>(call: Promise<{ data?: Data; error?: Schemas["ProblemDetails"] }>) {
  const { data, error } = await call;
  if (error) throw new Refused(error);
  return data as Data;
}

/** A campaign's events after `after`, each once and in order, however often the connection drops. */
export async function* follow(client: Client, campaign: string, after: string) {
  for (;;) {
    const params = { path: { campaign }, query: { after } };
    const body = await ok(client.GET("/api/v1/campaigns/{campaign}/stream", { params, parseAs: "stream" }));
    const messages = body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    try {
      for (let message; (message = (await messages.read()).value); ) {
        const event: Schemas["LogEvent"] = JSON.parse(message.data);
        after = event.id;
        yield event;
      }
    } catch {
      // The connection dropped. The next one resumes after the last event.
    } finally {
      await messages.cancel().catch(() => {});
    }
    await pause(1);
  }
}

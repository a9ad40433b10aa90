import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { writeUntilStopped } from "../load.fixture";
import { newStore, startServer } from "../server.fixture";

const store = await newStore();
let server = await startServer({ store });
afterAll(() => server.stop().finally(store.remove));

const FATES = ["cut mid-body", "passed", "cut before the reply", "passed", "cut mid-reply", "passed", "passed"];

/** Stands between the writers and the server, and breaks three connections in seven. */
async function faultyProxy(target) {
  const met = Object.fromEntries(FATES.map((fate) => [fate, 0]));
  let requests = 0;
  const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
  const proxy = createServer(async (incoming, outgoing) => {
    const fate = FATES[requests++ % FATES.length];
    met[fate] += 1;
    const { method, headers, url, socket } = incoming;
    const body = await buffer(incoming);
    const forwarded = request(`${target}${url}`, { method, headers, agent: false }).on("error", () => socket.destroy());
    if (fate === "cut mid-body") return forwarded.write(half(body), () => forwarded.destroy());
    forwarded.end(body).on("response", async (reply) => {
      const answer = await buffer(reply);
      if (fate === "cut before the reply") return socket.destroy();
      outgoing.writeHead(reply.statusCode, {
        "content-type": reply.headers["content-type"],
        "content-length": answer.length,
      });
      if (fate === "cut mid-reply") outgoing.write(half(answer), () => socket.destroy());
      else outgoing.end(answer);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    proxy.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}`, met };
}

test("connections that drop mid-body, before the reply and in it neither lose nor double an event", async () => {
  const proxy = await faultyProxy(server.url);
  const load = writeUntilStopped(proxy.url, "dropped");
  await load.acknowledged(7);
  await load.stop();
  expect(Math.min(...Object.values(proxy.met))).toBeGreaterThanOrEqual(8);
  await load.expectAllStored(server.client);
});

test("writers go on through two kills of the server with -9", async () => {
  const load = writeUntilStopped(server.url, "killed");
  const args = ["--port", new URL(server.url).port];
  for (let kills = 0; kills < 2; kills += 1) {
    await load.acknowledged(4);
    await server.stop("SIGKILL");
    server = await startServer({ store, args });
  }
  await load.acknowledged(2);
  await load.stop();
  await load.expectAllStored(server.client);
});

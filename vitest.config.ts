import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const shared = {
  alias: { "@": dirname(fileURLToPath(import.meta.url)) },
  setupFiles: ["test/isolate-home.ts"],
  // State lives in the processes that a test starts, and loading the code afresh for each file takes longer than most tests.
  isolate: false,
};
const exclude = ["node_modules/**", "dist/**", ".next/**", "examples/**"];
const embedded = ["test/{engine,package}/*.test.ts"];
const cluster = ["test/cluster/*.test.ts"];
const withServers = {
  ...shared,
  setupFiles: [...shared.setupFiles, "test/brief-engines.ts"],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000 } },
};

export default defineConfig({
  test: {
    // The default leaves a core idle, and most of these tests wait on a server.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...exclude, "test/**"],
          testTimeout: 30_000,
        },
      },
      // These drive the built command and server, on the embedded engine or on TEST_DATABASE_URL.
      {
        test: { ...withServers, name: "database", include: ["test/**/*.test.ts"], exclude: [...embedded, ...cluster] },
      },
      // These are about the embedded engine and the package, whatever TEST_DATABASE_URL says.
      { test: { ...withServers, name: "embedded", include: embedded } },
      // These need TEST_DATABASE_URL, nginx, pgbouncer and openssl, so `npm test` leaves them to .ci/run.
      { test: { ...withServers, name: "cluster", include: cluster } },
    ],
  },
});

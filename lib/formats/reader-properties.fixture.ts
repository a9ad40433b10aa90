import fc from "fast-check";
import { expect, it } from "vitest";
import { isFields } from "./fields";
import { bytesOf, jsonLines, memoryFile, readContent, readFile } from "./log-file.fixture";
import type { Reader } from "./reader";
import { probes } from "./source/probe";

const SEEDED = { seed: 20_260_601, numRuns: 120 };
const ODD_VALUES = [null, true, -1, 1.5, 1e300, "", "x", [], [null], {}, { toString: 1 }];
/** What a reader says when a field's type surprised it, as opposed to the file being unreadable. */
const CRASH = /Cannot (read|convert|destructure)|is not (a function|iterable)|Invalid (time|array|string)|"code":/;

/** What every reader must do. `records` are a log's lines, or its one document. */
export function itKeepsReaderProperties(reader: Reader, records: unknown[]): void {
  const bytes = bytesOf(records.length > 1 ? jsonLines(records) : records[0]);
  const position = fc.nat({ max: bytes.length - 1 });

  it("recognises its sample, whatever the file is called", async () => {
    let recognised = false;
    for await (const probe of probes(memoryFile("/x/notes.txt", bytes))) recognised ||= reader.recognises(probe);
    expect(recognised).toBe(true);
  });

  it("reads the same however the bytes arrive", async () => {
    const whole = await readContent(reader, bytes);
    expect(whole.runs.length).toBeGreaterThan(0);
    expect(await readFile(reader, memoryFile("/logs/log", bytes, 7))).toEqual(whole);
  });

  it("reads a prefix of the log as a prefix of its events, under the same ids", async () => {
    const whole = new Map((await readContent(reader, bytes)).runs.map((run) => [run.header.id, run.events]));
    const property = fc.asyncProperty(position, async (cut) => {
      const { runs, problems } = await readContent(reader, bytes.subarray(0, cut));
      expect(runs.length + problems.length).toBeGreaterThan(0);
      for (const { header, events } of runs) expect(events).toEqual(whole.get(header.id)?.slice(0, events.length));
    });
    await fc.assert(property, SEEDED);
  });

  it("survives mangled bytes", async () => {
    const edits = fc.array(fc.tuple(position, fc.nat({ max: 255 })), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const mangled = bytes.slice();
      for (const [at, byte] of changes) mangled[at] = byte;
      expect((await readContent(reader, mangled)).problems.join()).not.toMatch(CRASH);
    });
    await fc.assert(property, SEEDED);
  });

  it("survives any field having the wrong type", async () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD_VALUES)), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const copy: unknown[] = JSON.parse(JSON.stringify(records));
      const slots = slotsIn(copy);
      for (const [index, value] of changes) slots[index % slots.length]?.(value);
      expect((await readContent(reader, jsonLines(copy))).problems.join()).not.toMatch(CRASH);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 3 * SEEDED.numRuns });
  });
}

/** A setter for every value inside. */
function slotsIn(holder: unknown): ((value: unknown) => void)[] {
  if (!Array.isArray(holder) && !isFields(holder)) return [];
  return Object.entries(holder).flatMap(([key, inner]) => [
    (value: unknown) => void Reflect.set(holder, key, value),
    ...slotsIn(inner),
  ]);
}

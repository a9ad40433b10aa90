import fc from "fast-check";
import { expect, it } from "vitest";
import { GrowingPlan } from "./growing-plan";
import { planEvents } from "./plan-events";
import { byEnd } from "./span";
import { traceLabels } from "./traces";

const maybe = (arbitrary, freq = 3) => fc.option(arbitrary, { nil: undefined, freq });
const key = fc.constantFrom("a", "b", "c");
const call = fc.record({ id: maybe(key), name: fc.constant("bash"), args: key });

const spanParts = fc.record({
  kind: fc.constantFrom("model", "model", "tool", "other", "agent"),
  parent: maybe(fc.nat(14), 5),
  gap: fc.nat(3),
  length: fc.oneof({ weight: 5, arbitrary: fc.nat(1) }, { weight: 1, arbitrary: fc.nat(20) }),
  scope: key,
  responseId: maybe(key),
  usage: maybe(fc.record({ input: fc.nat(2), output: fc.nat(2) })),
  input: maybe(
    fc.array(fc.record({ role: fc.constantFrom("user", "tool", "assistant"), prose: key }), {
      minLength: 1,
      maxLength: 3,
    }),
  ),
  output: maybe(fc.record({ role: fc.constant("assistant"), prose: maybe(key), calls: maybe(fc.tuple(call)) })),
  labels: maybe(fc.record({ arm: maybe(key), task: maybe(key) }), 2),
  call,
  judges: fc.nat(3).map((n) => n === 0),
  endsBatch: fc.boolean(),
});

function spansOf(parts) {
  let end = 100;
  return parts.map(({ parent, gap, length, call, judges, ...span }, i) => {
    end += gap;
    const own = span.kind === "tool" ? { call, input: undefined, usage: undefined } : {};
    return {
      ...span,
      ...own,
      judges: (judges && span.kind === "other") || undefined,
      id: `s${i}`,
      parentId: parent === undefined ? undefined : `s${parent}`,
      start: end - length,
      end,
    };
  });
}

it("equals the plan for all the spans, however they nest, overlap and are batched", () => {
  let continued = 0;
  const property = fc.property(fc.array(spanParts, { minLength: 2, maxLength: 10, size: "max" }), (parts) => {
    const growing = new GrowingPlan();
    const spans = spansOf(parts);
    let from = 0;
    for (const [i, { endsBatch }] of spans.entries()) {
      if (!endsBatch && i < spans.length - 1) continue;
      continued += Number(growing.add(spans.slice(from, i + 1)));
      from = i + 1;
      const sent = spans.slice(0, from).sort(byEnd);
      expect(JSON.stringify(growing.events)).toBe(JSON.stringify(planEvents(sent).transcript.plan));
      expect(growing.labels).toEqual(traceLabels(sent));
    }
  });
  fc.assert(property, { seed: 4318, numRuns: 2000 });
  expect(continued).toBeGreaterThan(500);
});

import { ancestors } from "./distinct-calls";
import type { Span } from "./span";

function isJudging(span: Span, byId: ReadonlyMap<string, Span>): boolean {
  return span.judges === true || [...ancestors(span, byId)].some(({ judges }) => judges);
}

/** A guardrail's or an evaluator's spans. If no model call is outside them, the trace is the judge's own, and has none. */
export function judgingSpans(spans: Span[], byId: ReadonlyMap<string, Span>): { ids: Set<string>; alone: boolean } {
  const judging = spans.some(({ judges }) => judges) ? spans.filter((span) => isJudging(span, byId)) : [];
  const ids = new Set(judging.map(({ id }) => id));
  const alone = ids.size > 0 && !spans.some(({ id, kind }) => kind === "model" && !ids.has(id));
  return { ids: alone ? new Set() : ids, alone };
}

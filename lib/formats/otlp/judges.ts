import { ancestors } from "./distinct-calls";
import type { Span } from "./span";

type SpansById = ReadonlyMap<string, Span>;

export interface Judging {
  /** A guardrail's or an evaluator's spans. If no model call is outside them, the trace is the judge's own, and has none. */
  ids: Set<string>;
  /** Whether a call has the model, the system prompt and the tools of a judge's call. */
  resembles(span: Span): boolean;
  /** Any later span may change which calls are a judge's. */
  unsettled: boolean;
}

export function judgingSpans(spans: Span[], byId: SpansById): Judging {
  const isJudging = (span: Span) => span.judges || [...ancestors(span, byId)].some(({ judges }) => judges);
  const marked = new Set(spans.some(({ judges }) => judges) ? spans.filter(isJudging) : []);
  const likenesses = new Set([...marked].flatMap((span) => likeness(span) ?? []));
  const resembles = (span: Span) => likenesses.size > 0 && likenesses.has(likeness(span) ?? "");

  const calls = spans.filter((span) => span.kind === "model" && !marked.has(span));
  const alone = marked.size > 0 && calls.length === 0;
  const alike = new Set(calls.filter(resembles));
  const canTellApart = alike.size > 0 && alike.size < calls.length;
  const judging = alone ? [] : [...marked, ...(canTellApart ? awaitingJudge(alike, spans, byId) : [])];
  return { ids: new Set(judging.map(({ id }) => id)), resembles, unsettled: alone || alike.size > 0 };
}

/** Without its messages, one call looks too much like another. */
function likeness({ kind, model, tools, input }: Span): string | undefined {
  if (kind !== "model" || !input) return undefined;
  return JSON.stringify([model, tools, input.find(({ role }) => role === "system")?.prose]);
}

/**
 * A guardrail's span ends after its call, and so may come a request later. Taking each such call for the agent's until
 * then would cost a revision a step. So in a trace that is still open, a call that is like a judge's is taken for one
 * if nothing else waits for the same outer span, and no call of the agent's is like it.
 */
function awaitingJudge(alike: Set<Span>, spans: Span[], byId: SpansById): Span[] {
  if (spans.some(({ parentId }) => !parentId)) return [];
  const awaited = (span: Span) => [span, ...ancestors(span, byId)].at(-1)?.parentId;
  const isOther = (span: Span) => span.judges || span.kind === "tool" || (likeness(span) && !alike.has(span));
  const awaitedByOthers = new Set(spans.filter(isOther).map(awaited));
  const agentsOwn = new Set([...alike].filter((call) => awaitedByOthers.has(awaited(call))).map(likeness));
  return [...alike].filter((call) => !agentsOwn.has(likeness(call)));
}

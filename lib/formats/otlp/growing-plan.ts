import { ancestors } from "./distinct-calls";
import { continuePlan, planEvents } from "./plan-events";
import type { PlannedEvent } from "./planned-event";
import { byEnd, encloses, type Labels, type Span } from "./span";
import { labelSources, traceLabels } from "./traces";

/** The plan of a trace whose spans keep coming. It equals the plan for all of them, but seldom has to look back. */
export class GrowingPlan {
  readonly spans = new Map<string, Span>();
  private planned = planEvents([]);
  private readonly parentIds = new Set<string>();
  private labelled: Span[] = [];
  private last: Span | undefined;
  private lastCallEnd = 0;

  get events(): PlannedEvent[] {
    return this.planned.transcript.plan;
  }

  get labels(): Labels {
    return traceLabels(this.labelled);
  }

  /** True if the events so far were kept. Otherwise they were made again, and may still have come out the same. */
  add(given: Span[]): boolean {
    const fresh = given.toSorted(byEnd);
    for (const span of fresh) this.spans.set(span.id, span);
    const isFresh = new Set(fresh);
    const continues = this.events.length > 0 && fresh.every((span) => this.leavesThePast(span, isFresh));
    if (continues) continuePlan(this.planned.transcript, fresh);
    else this.planned = planEvents([...this.spans.values()]);

    this.labelled = labelSources([...this.labelled, ...fresh]);
    for (const span of fresh) {
      if (span.parentId) this.parentIds.add(span.parentId);
      if (!encloses(span)) this.lastCallEnd = Math.max(this.lastCallEnd, span.end);
      if (!this.last || byEnd(span, this.last) > 0) this.last = span;
    }
    return continues;
  }

  private leavesThePast(span: Span, fresh: ReadonlySet<Span>): boolean {
    if (this.last && byEnd(span, this.last) < 0) return false;
    if (this.planned.standsIn.some((part) => span[part] !== undefined)) return false;
    // With no model call to go by, the first one changes which span is taken for the prompt.
    if (span.kind === "model" && !this.planned.replied) return false;
    if (this.planned.judging.unsettled || this.planned.judging.resembles(span)) return false;
    const around = [...ancestors(span, this.spans)];
    if (span.judges || around.some(({ judges }) => judges)) return false;
    // A call around an earlier one may be that call again. So may one that overlaps it, or lies inside it.
    if (
      this.parentIds.has(span.id) &&
      (!encloses(span) || !around.every(encloses) || this.planned.standsIn.includes("usage"))
    )
      return false;
    if (encloses(span)) return true;
    const upToOutermostCall = around.slice(0, around.findLastIndex((outer) => !encloses(outer)) + 1);
    return (
      span.start >= this.lastCallEnd &&
      span.end > this.lastCallEnd &&
      upToOutermostCall.every((outer) => fresh.has(outer))
    );
  }
}

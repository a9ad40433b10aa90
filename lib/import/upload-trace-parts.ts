import { counted } from "@/lib/text/figures";
import type { RunHeader } from "@/lib/trajectory/run";

type Marks = AsyncIterable<{ type: string; sourceId?: string }>;

/** A warning, if the reading of a trace that gives way has calls which the other lacks. Only spans can be joined. */
export async function leftOutCalls(
  { id, source }: RunHeader,
  readings: { own: Marks; stored: Marks },
  ownStands: boolean,
): Promise<string | undefined> {
  const [own, stored] = [await spansOfCalls(readings.own), await spansOfCalls(readings.stored)];
  const [kept, dropped] = ownStands ? [own, stored] : [stored, own];
  const lost = [...dropped].filter((span) => !kept.has(span)).length;
  if (lost === 0) return undefined;
  const [calls, other] = [counted(lost, "call"), source ?? "the stored run"];
  const what = ownStands
    ? `${other} has ${calls} that this file lacks, now left out`
    : `this file has ${calls} that ${other} lacks, left out`;
  return `Trace ${id} is in parts: ${what}. Import all of its files together to join them.`;
}

async function spansOfCalls(events: Marks): Promise<Set<string>> {
  const spans = new Set<string>();
  for await (const { type, sourceId } of events)
    if (sourceId && (type === "model_call" || type === "tool_result")) spans.add(sourceId);
  return spans;
}

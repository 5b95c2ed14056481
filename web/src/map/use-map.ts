import { useEffect, useState } from "preact/hooks";
import type { MapOptions, PickMap } from "tunedb";
import { resident } from "../engine/client";
import { type Outcome, useResult } from "../engine/use-result";
import type { Workspace } from "../sources/workspace";

const COARSE_SIDE = 64;
const FINE_SIDE = 256;
const STILLNESS_MS = 80;

/** A coarse map follows the controls, and a fine one takes its place when they rest. */
export function useMap(line: string, options: MapOptions, workspace: Workspace): Outcome<PickMap> {
  const question = JSON.stringify([line, options]);
  const [rested, setRested] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setRested(question), STILLNESS_MS);
    return () => clearTimeout(timer);
  }, [question]);
  const side = rested === question ? FINE_SIDE : COARSE_SIDE;
  return useResult(() => {
    performance.mark("map asked");
    return resident.call("map", line, { ...options, side });
  }, [question, side, workspace]);
}

import { useEffect, useState } from "preact/hooks";
import { type QuickOutcome, useAnswer } from "../engine/outcomes";
import { keyOf, type Query } from "../engine/query";

const COARSE_SIDE = 64;
const FINE_SIDE = 256;
const STILLNESS_MS = 80;

/** A coarse map follows the controls, and a fine one takes its place when they rest. */
export function useMap(query: Query<"map">): QuickOutcome<"map"> {
  const key = keyOf(query);
  const [rested, setRested] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => {
      performance.mark("map asked");
      setRested(key);
    }, STILLNESS_MS);
    return () => clearTimeout(timer);
  }, [key]);
  const outcome = useAnswer({
    ...query,
    detail: { side: rested === key ? FINE_SIDE : COARSE_SIDE },
  });
  return { ...outcome, isPending: outcome.isPending || rested !== key };
}

import type { Grade } from "tunedb";
import type { Tone } from "../parts/stats";

/** From the best to the worst. The colours suit both themes. */
export const GRADES: Record<Grade, { words: string; colour: string; tone: Tone }> = {
  exact: { words: "exact", colour: "#2f9e63", tone: "good" },
  nearest: { words: "nearest", colour: "#5aa9e6", tone: "plain" },
  predicted: { words: "predicted", colour: "#9b8cf0", tone: "plain" },
  general: { words: "general", colour: "#5fc4bd", tone: "plain" },
  borrowed: { words: "borrowed", colour: "#ecb73c", tone: "doubtful" },
  copied: { words: "copied", colour: "#c9a66b", tone: "doubtful" },
  default: { words: "default", colour: "#ec8a3c", tone: "doubtful" },
  fallback: { words: "fallback", colour: "#d9739f", tone: "bad" },
  undetermined: { words: "undetermined", colour: "#a2a9b4", tone: "doubtful" },
  none: { words: "no kernel", colour: "#e5645a", tone: "bad" },
};

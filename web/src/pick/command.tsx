import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type QueryOptions, toArguments } from "tunedb";
import type { LoadedSource } from "../sources/workspace";

function quoted(word: string): string {
  return /^[\w=+,./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

interface CommandProps {
  sources: LoadedSource[];
  options: QueryOptions;
  problem: string;
}

export function Command({ sources, options, problem }: CommandProps): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const words = [
    "tunedb",
    "pick",
    ...sources.flatMap(({ paths }) => paths).map((path) => `--db=${path}`),
    ...toArguments(options),
    problem,
  ];
  const command = words.map(quoted).join(" ");
  return (
    <div class="command">
      <code>{command}</code>
      <button
        type="button"
        onClick={() =>
          navigator.clipboard.writeText(command).then(
            () => setCopied(command),
            () => setCopied(undefined),
          )
        }
      >
        {copied === command ? "Copied" : "Copy command"}
      </button>
    </div>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { commandOf, operandsOf, type Query } from "../engine/query";
import { Prose } from "./text";

interface CopyableProps {
  command: string;
  note?: string;
  isPrimary?: boolean;
}

export function Copyable({ command, note, isPrimary }: CopyableProps): JSX.Element {
  const [copied, setCopied] = useState<string>();
  function copy(): void {
    navigator.clipboard.writeText(command).then(
      () => setCopied(command),
      () => setCopied(undefined),
    );
  }
  return (
    <div class={isPrimary ? "copyable next-command" : "copyable command"}>
      <div>
        <code>{command}</code>
        {note && (
          <p class="quiet">
            <Prose text={note} />
          </p>
        )}
      </div>
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={copy}>
        {copied === command ? "Copied" : "Copy command"}
      </button>
    </div>
  );
}

/** The command line that gives the same result as the query. */
export function Command({ query }: { query: Query | undefined }): JSX.Element | null {
  if (!query) {
    return null;
  }
  const notes = new Set(operandsOf(query).flatMap(({ whereabouts }) => whereabouts ?? []));
  return <Copyable command={commandOf(query)} note={[...notes].join(" ")} />;
}

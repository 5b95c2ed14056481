import type { JSX } from "preact";
import type { Audit, BriefAnswer } from "tunedb";
import { Copyable } from "../parts/command";
import { Downloads } from "../parts/files";
import { Prose } from "../parts/text";
import { counted } from "../words";

export function NextStep({ audit }: { audit: Audit<BriefAnswer> }): JSX.Element | null {
  const { untuned, tune_command, next_steps, saved, offenders } = audit;
  if (audit.problems.length === 0) {
    return null;
  }
  if (offenders.length === 0) {
    return <p class="card">None of these problems is left to tune.</p>;
  }
  return (
    <div class="card stack">
      <h3>Make it faster</h3>
      {tune_command && (
        <Copyable
          command={tune_command}
          note="Run it on the machine with the GPU. Then run your program after `source tuned/env.sh`."
          isPrimary
        />
      )}
      {untuned > 0 && (
        <details open={!tune_command}>
          <summary>Give {counted(untuned, "untuned problem")} to each library's own tuner</summary>
          <div class="stack">
            <Downloads files={saved} />
            {next_steps.map((step) => (
              <p key={step}>
                <Prose text={step} />
              </p>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}

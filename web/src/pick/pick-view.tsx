import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "tunedb";
import { call } from "../engine/client";
import { useResult } from "../engine/use-result";
import { LibraryOptions, PolicyControls } from "../policy-controls";
import { queryOptions } from "../route";
import type { ViewProps } from "../view";
import { AnswerPanel } from "./answer-panel";
import { ProblemForm } from "./problem-form";

const FIRST_DEVICE = "MI300X";

function DeviceControls({ route, edit, catalogue }: ViewProps): JSX.Element {
  return (
    <>
      <label class="field wide">
        GPU or arch
        <input
          list="devices"
          spellcheck={false}
          value={route.device ?? FIRST_DEVICE}
          onInput={(event) => edit({ device: event.currentTarget.value })}
        />
      </label>
      <datalist id="devices">
        {catalogue.products.map(({ product, arch, cus }) => (
          <option key={product} value={product} label={`${arch}, ${cus} CUs`} />
        ))}
        {catalogue.archs.map(({ arch, family, generation }) => (
          <option key={arch} value={arch} label={`${family} ${generation}`} />
        ))}
      </datalist>
      <label class="field">
        CUs
        <input
          inputMode="numeric"
          placeholder="auto"
          value={route.cus ?? ""}
          onInput={(event) => edit({ cus: event.currentTarget.value || undefined })}
        />
      </label>
    </>
  );
}

interface ExpansionProps {
  answers: Answer[];
  shown: Answer;
  onChoose(problem: string): void;
}

function Expansion({ answers, shown, onChoose }: ExpansionProps): JSX.Element {
  return (
    <label class="field">
      This line stands for {answers.length} problems
      <select value={shown.problem} onChange={(event) => onChoose(event.currentTarget.value)}>
        {answers.map(({ problem }) => (
          <option key={problem}>{problem}</option>
        ))}
      </select>
    </label>
  );
}

export function PickView(props: ViewProps): JSX.Element {
  const { route, edit, catalogue, workspace, library } = props;
  const line = route.problem ?? catalogue.operations[0]?.example ?? "";
  const options = {
    ...queryOptions(route, library),
    arch: route.device ?? FIRST_DEVICE,
    cus: route.cus || undefined,
  };
  const { value: answers, failure } = useResult(
    () => call("pick", line, options),
    [line, JSON.stringify(options), workspace],
  );
  const [chosen, setChosen] = useState<string>();
  const answer = answers?.find(({ problem }) => problem === chosen) ?? answers?.[0];
  return (
    <section class="pick" aria-label="Pick">
      <div class="card query">
        <div class="fields">
          <DeviceControls {...props} />
        </div>
        <label class="field">
          Problem, typed or pasted
          <textarea
            rows={3}
            spellcheck={false}
            value={line}
            onInput={(event) => edit({ problem: event.currentTarget.value })}
          />
        </label>
        {answers && answer && answers.length > 1 && (
          <Expansion answers={answers} shown={answer} onChoose={setChosen} />
        )}
        <ProblemForm
          syntax={catalogue}
          line={line}
          parsed={answer?.problem_fields}
          onEdit={(problem) => edit({ problem })}
        />
        <PolicyControls {...props} inForce={answer?.policy} />
        <LibraryOptions {...props} />
      </div>
      <div>
        {failure && (
          <p class="notice failure" role="alert">
            {failure}
          </p>
        )}
        {answer && <AnswerPanel answer={answer} isStale={failure !== undefined} />}
      </div>
    </section>
  );
}

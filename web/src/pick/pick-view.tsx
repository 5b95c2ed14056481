import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Answer, QueryOptions } from "tunedb";
import { resident } from "../engine/client";
import { type Outcome, useResult } from "../engine/use-result";
import { Choice } from "../parts/fields";
import { Failure } from "../parts/notices";
import { ProblemForm, ProblemLine } from "../parts/problem-form";
import {
  DeviceControls,
  deviceChoices,
  LibraryChoice,
  LibraryOptions,
  PolicyChoice,
  policyChoices,
} from "../parts/query-controls";
import { chosenDevice, chosenProblem, deviceOptions, libraryOptions, queryOptions } from "../query";
import type { ViewProps } from "../view";
import { AnswerPanel } from "./answer-panel";
import { Command } from "./command";

const TOP = 8;

/** Undefined unless a second device or policy is chosen. */
function otherOptions(props: ViewProps): QueryOptions | undefined {
  const { "other-device": device, "other-policy": policy } = props.route;
  if (!device && !policy) {
    return undefined;
  }
  const options = libraryOptions(props.route, props.library);
  return {
    ...deviceOptions(device ? { device } : chosenDevice(props), props.catalogue),
    ...options,
    policy: policy ?? options.policy,
  };
}

/** A BLAS library gives one candidate unless it is asked for more. */
function useAnswers(
  props: ViewProps,
  line: string,
  options: QueryOptions | undefined,
): Outcome<Answer[] | undefined> {
  const top = props.library.is_blas ? TOP : undefined;
  return useResult(
    async () => options && resident.call("pick", line, { ...options, top }),
    [line, JSON.stringify(options), props.sources.workspace],
  );
}

function CompareControls({ route, edit, catalogue, library }: ViewProps): JSX.Element {
  return (
    <fieldset class="fields two">
      <legend>Compare with</legend>
      <Choice
        label="Other GPU"
        value={route["other-device"] ?? ""}
        options={[{ value: "", text: "none" }, ...deviceChoices(catalogue)]}
        onChange={(device) => edit({ "other-device": device || undefined })}
      />
      <Choice
        label="Other policy"
        value={route["other-policy"] ?? ""}
        options={policyChoices([library], "none")}
        onChange={(policy) => edit({ "other-policy": policy || undefined })}
      />
    </fieldset>
  );
}

interface SideProps extends ViewProps {
  options: QueryOptions;
  failure: string | undefined;
  answer: Answer | undefined;
  other: Answer | undefined;
}

/** A keystroke draws the form at once, and the panel only when its answer comes. */
function Side({ sources, options, failure, answer, other }: SideProps): JSX.Element {
  const panel = useMemo(
    () =>
      answer && (
        <AnswerPanel answer={answer} other={other}>
          <Command sources={sources.workspace.sources} options={options} problem={answer.problem} />
        </AnswerPanel>
      ),
    [answer, other],
  );
  return (
    <div class="stack answer">
      <Failure text={failure} />
      <div class={failure ? "stack stale" : "stack"} inert={failure !== undefined}>
        {panel}
      </div>
    </div>
  );
}

export function PickView(props: ViewProps): JSX.Element {
  const line = chosenProblem(props);
  const options = queryOptions(props);
  const second = otherOptions(props);
  const own = useAnswers(props, line, options);
  const others = useAnswers(props, second ? line : "", second);
  const [chosen, setChosen] = useState<string>();
  const answers = own.value ?? [];
  const answer = answers.find(({ problem }) => problem === chosen) ?? answers[0];
  const other =
    second &&
    (others.value?.find(({ problem }) => problem === answer?.problem) ?? others.value?.[0]);
  return (
    <section class="with-panel" aria-label="Pick">
      <div class="card stack">
        <div class="fields device-fields">
          <DeviceControls {...props} />
        </div>
        <ProblemLine edit={props.edit} line={line} />
        {answer && answers.length > 1 && (
          <Choice
            label={`This line stands for ${answers.length} problems`}
            value={answer.problem}
            options={answers.map(({ problem }) => problem)}
            onChange={setChosen}
          />
        )}
        <ProblemForm {...props} line={line} parsed={answer?.problem_fields} />
        <div class="fields two">
          <LibraryChoice {...props} />
          <PolicyChoice {...props} inForce={answer?.policy} />
        </div>
        <LibraryOptions {...props} />
        <CompareControls {...props} />
      </div>
      <div class="sides">
        <Side {...props} options={options} failure={own.failure} answer={answer} other={other} />
        {second && (
          <Side
            {...props}
            options={second}
            failure={others.failure}
            answer={other}
            other={answer}
          />
        )}
      </div>
    </section>
  );
}

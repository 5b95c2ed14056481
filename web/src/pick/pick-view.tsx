import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Answer } from "tunedb";
import {
  chosenProblem,
  chosenSources,
  deviceOptions,
  lineOptions,
  policyAmong,
  tablesOf,
} from "../asking";
import { type QuickOutcome, useAnswer } from "../engine/outcomes";
import type { Query } from "../engine/query";
import { Command } from "../parts/command";
import { Choice, type Option, RoutedChoice, RoutedText } from "../parts/fields";
import { ProblemForm, ProblemLine, useForm } from "../parts/problem-form";
import {
  DeviceControls,
  deviceChoices,
  LibraryChoice,
  LibraryOptions,
  PolicyChoice,
  policyNames,
  routeOfChoice,
} from "../parts/query-controls";
import { QuickResult } from "../parts/quick-result";
import { listIn } from "../route";
import type { ViewProps } from "../view";
import { AnswerPanel } from "./answer-panel";

function ownQuery(props: ViewProps): Query<"pick"> {
  const line = chosenProblem(props);
  return {
    command: "pick",
    named: tablesOf(props, props.route.tables),
    options: { ...lineOptions(props, line), top: props.route.top },
    detail: { explain: true },
    line,
  };
}

/** Each loaded source, and what the route names if that is several. */
function tableChoices(props: ViewProps, names: string | undefined): Option[] {
  const single = props.workspace.sources.map(({ name }) => ({ value: name }));
  const chosen = chosenSources(props, names).map(({ name }) => name);
  const isSeveral =
    names !== undefined && chosen.length > 1 && chosen.join() === listIn(names).join();
  return isSeveral ? [...single, { value: names, text: chosen.join(" + ") }] : single;
}

/** Undefined unless a second device, policy or source is chosen. */
function otherQuery(props: ViewProps, own: Query<"pick">): Query<"pick"> | undefined {
  const { "other-device": device, "other-tables": names } = props.route;
  const policy = policyAmong(props.route["other-policy"], [props.library]);
  const hasTables = tableChoices(props, names).some(({ value }) => value === names);
  if (!device && !policy && !hasTables) {
    return undefined;
  }
  const elsewhere = device && {
    gpu: undefined,
    ...deviceOptions(routeOfChoice(props, device), props.catalogue),
  };
  return {
    ...own,
    named: hasTables ? tablesOf(props, names) : own.named,
    options: { ...own.options, ...elsewhere, policy: policy ?? own.options.policy },
  };
}

function TablesChoice(
  props: ViewProps & { name: string; label: string; unset: string },
): JSX.Element | null {
  const options = tableChoices(props, props.route[props.name]);
  return props.workspace.sources.length < 2 ? null : <RoutedChoice {...props} options={options} />;
}

function CompareControls(props: ViewProps): JSX.Element {
  const routed = { route: props.route, edit: props.edit, unset: "none" };
  const devices = useMemo(() => deviceChoices(props), [props.workspace.tables]);
  const policies = policyNames([props.library]);
  return (
    <fieldset class="fields two">
      <legend>Compare with</legend>
      <RoutedChoice {...routed} name="other-device" label="Other GPU" options={devices} />
      <RoutedChoice {...routed} name="other-policy" label="Other policy" options={policies} />
      <TablesChoice {...props} name="other-tables" label="Other tables" unset="none" />
    </fieldset>
  );
}

interface SideProps {
  outcome: QuickOutcome<"pick">;
  answer: Answer | undefined;
  other: Answer | undefined;
  showsTables: boolean;
}

/** A keystroke draws the form at once, and the panel only when its answer comes. */
function Side({ outcome, answer, other, showsTables }: SideProps): JSX.Element {
  const { query, failure } = outcome;
  const tables = showsTables ? query?.named?.db?.map(({ name }) => name).join(" + ") : undefined;
  const panel = useMemo(
    () =>
      answer && (
        <AnswerPanel answer={answer} other={other} tables={tables}>
          {failure === undefined && <Command query={query} />}
        </AnswerPanel>
      ),
    [answer, other, failure, tables],
  );
  return (
    <div class="answer">
      <QuickResult outcome={outcome}>{panel}</QuickResult>
    </div>
  );
}

export function PickView(given: ViewProps): JSX.Element {
  const { route, edit, workspace } = given;
  const query = ownQuery(given);
  const line = query.line ?? "";
  const own = useAnswer(query);
  const answers = own.value ?? [];
  const position = Number(route.which) - 1 in answers ? Number(route.which) - 1 : 0;
  const answer = answers[position];
  const asked = query.options.library ?? answer?.library;
  const library = workspace.libraries.find(({ name }) => name === asked) ?? given.library;
  const props = { ...given, library };
  const second = otherQuery(props, query);
  const others = useAnswer(second);
  const other = others.value?.[position] ?? others.value?.[0];
  const form = useForm(given, line, answer);
  const showsTables = route.tables !== undefined || route["other-tables"] !== undefined;
  return (
    <section class="with-panel" aria-label="Pick">
      <div class="card stack">
        <div class="fields device-fields">
          <DeviceControls {...given} />
        </div>
        <ProblemLine {...props} line={line} />
        {answers.length > 1 && (
          <Choice
            label={`This line stands for ${answers.length} problems`}
            value={String(position + 1)}
            options={answers.map(({ problem }, each) => ({
              value: String(each + 1),
              text: problem,
            }))}
            onChange={(which) => edit({ which })}
          />
        )}
        <ProblemForm {...props} form={form} />
        <div class="fields two">
          <LibraryChoice {...props} />
          <PolicyChoice {...props} asked={query.options.policy} inForce={answer?.policy} />
          <TablesChoice {...props} name="tables" label="Tables" unset="all together" />
          <RoutedText
            route={route}
            edit={edit}
            name="top"
            label="Candidates"
            placeholder="as usual"
            isNumber
          />
        </div>
        <LibraryOptions {...props} asked={[library]} />
        <CompareControls {...props} />
      </div>
      <div class="sides">
        <Side outcome={own} answer={answer} other={other} showsTables={showsTables} />
        {second && (
          <Side outcome={others} answer={other} other={answer} showsTables={showsTables} />
        )}
      </div>
    </section>
  );
}

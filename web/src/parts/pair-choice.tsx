/** Two inputs to compare, which the route names under two keys. */
import type { JSX } from "preact";
import type { Input } from "../inputs/input";
import type { PageProps } from "../view";
import { Choice } from "./fields";

export interface Pairing extends Pick<PageProps, "route" | "edit"> {
  inputs: Input[];
  /** The two controls' labels. In lower case, they are the keys. */
  labels: [string, string];
}

/** Until the user chooses, the latest two. */
export function chosenPair({ route, inputs, labels }: Pairing): [Input, Input] {
  const [first, second] = labels.map((label) =>
    inputs.find(({ name }) => name === route[label.toLowerCase()]),
  );
  return [first ?? inputs.at(-2) ?? inputs[0], second ?? inputs.at(-1)] as [Input, Input];
}

export function PairChoice(props: Pairing): JSX.Element {
  const { edit, inputs, labels } = props;
  const names = chosenPair(props).map(({ name }) => name);
  function choose(chosen: string[]): void {
    edit(Object.fromEntries(labels.map((label, side) => [label.toLowerCase(), chosen[side]])));
  }
  return (
    <>
      {labels.map((label, side) => (
        <Choice
          key={label}
          label={label}
          value={names[side] ?? ""}
          options={inputs.map(({ name }) => name)}
          onChange={(name) => choose(names.with(side, name))}
        />
      ))}
      <button type="button" onClick={() => choose(names.toReversed())}>
        Swap
      </button>
    </>
  );
}

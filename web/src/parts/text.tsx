/** The core's texts, set for reading. */
import { type ComponentChild, createContext, type JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";

/** The control that does what each option of the command line does. */
const CONTROLS: Record<string, string> = {
  "allow-emulated": "Allow emulated rows",
  arch: "GPU",
  base: "Add to the loaded tables",
  cus: "CUs",
  "data-type": "Type",
  db: "Add files",
  from: "From",
  gpu: "GPU",
  library: "Library",
  measurements: "Add files",
  model: "Add files",
  "no-splitk": "No split-K",
  order: "Order",
  overlay: "Lay new over old",
  "override-device": "Even where a file names its GPU",
  policy: "Policy",
  predictor: "Predictor",
  th: "Covers from",
  to: "To",
  tokens: "Tokens",
  top: "Candidates",
  tp: "Ranks",
  trans: "Transposes",
};

/** The options of the loaded libraries, whose controls have the same names. */
export const OptionNames = createContext<string[]>([]);

const OPTION = /(?<![\w'"-])(--arch or --gpu|--gpu or --arch|--[a-z][a-z0-9-]*)(?![\w'"])/;

function Words({ text }: { text: string }): JSX.Element {
  const optionNames = useContext(OptionNames);
  const parts = text.split(OPTION).map((part, position) => {
    const name = position % 2 ? (part.slice(2).split(" ")[0] ?? "") : "";
    const control = optionNames.includes(name)
      ? name
      : Object.hasOwn(CONTROLS, name) && CONTROLS[name];
    return control ? (
      <q key={position} data-option={part}>
        {control}
      </q>
    ) : (
      part
    );
  });
  return <>{parts}</>;
}

/** What stands between backticks is code. Elsewhere, an option is called by its control's name. */
export function Prose({ text }: { text: string }): ComponentChild {
  if (!/`|--/.test(text)) {
    return text;
  }
  return text
    .split("`")
    .map((part, position) =>
      position % 2 ? <code key={position}>{part}</code> : <Words key={position} text={part} />,
    );
}

const LONGEST_UNBROKEN = 48;

/** A long text breaks after its commas. A short one is one node, which is quicker to change. */
export function Listed({ text }: { text: string }): ComponentChild {
  return useMemo(() => {
    const parts = text.length > LONGEST_UNBROKEN ? text.split(/(?<=,)/) : [];
    return parts.length === 0 ? (
      text
    ) : (
      <span class="long">{parts.map((part, position) => [part, <wbr key={position} />])}</span>
    );
  }, [text]);
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ProblemField, ProblemFields } from "tunedb";
import { algorithmsOf, toLine } from "../query";
import type { ViewProps } from "../view";
import { Choice, Flag, Text } from "./fields";

interface FieldProps {
  field: ProblemField;
  value: string | undefined;
  onChange(value: string): void;
}

function Field({ field, value, onChange }: FieldProps): JSX.Element {
  if (field.choices) {
    return (
      <Choice
        label={field.name}
        value={value ?? field.default ?? ""}
        options={field.choices}
        onChange={onChange}
      />
    );
  }
  if (field.kind === "flag") {
    return (
      <Flag
        label={field.name}
        isOn={value === "true"}
        onChange={(isOn) => onChange(isOn ? "true" : "")}
      />
    );
  }
  return (
    <Text
      label={field.name}
      isNumber={field.kind === "size"}
      placeholder={field.default ?? ""}
      value={value}
      onChange={onChange}
    />
  );
}

interface FieldsProps {
  fields: ProblemField[];
  form: ProblemFields;
  onChange(changes: Partial<ProblemFields>): void;
}

function Fields({ fields, form, onChange }: FieldsProps): JSX.Element {
  return (
    <>
      {[false, true].map((wantsFlags) => (
        <div key={String(wantsFlags)} class="fields">
          {fields
            .filter(({ kind }) => (kind === "flag") === wantsFlags)
            .map((field) => (
              <Field
                key={field.name}
                field={field}
                value={form.values[field.name]}
                onChange={(value) => onChange({ values: { ...form.values, [field.name]: value } })}
              />
            ))}
        </div>
      ))}
    </>
  );
}

interface ProblemFormProps extends ViewProps {
  line: string;
  /** The core's reading of the latest line that it could read. */
  parsed: ProblemFields | undefined;
  /** Fields that the view sets itself. */
  hidden?: string[];
}

export function ProblemForm({
  catalogue,
  sources,
  library,
  edit,
  line,
  parsed,
  hidden = [],
}: ProblemFormProps): JSX.Element {
  // While the line is the form's own, the form keeps what was typed, even if that is no problem yet.
  const [typed, setTyped] = useState<ProblemFields>();
  const form = typed && toLine(typed) === line ? typed : parsed;
  const operation = catalogue.operations.find(({ name }) => name === form?.operation);
  const algorithms = algorithmsOf({ sources, library });
  const names = algorithms.length > 0 ? algorithms : catalogue.operations.map(({ name }) => name);

  function change(changes: Partial<ProblemFields>): void {
    const changed = { operation: "", type: "i32", values: {}, ...form, ...changes };
    setTyped(changed);
    edit({ problem: toLine(changed) });
  }
  function chooseOperation(chosen: string): void {
    const example = catalogue.operations.find(({ name }) => name === chosen)?.example;
    if (example && algorithms.length === 0) {
      edit({ problem: example });
    } else {
      change({ operation: chosen, values: {} });
    }
  }

  const optionCount = operation?.blas_options.filter(({ name }) => form?.values[name]).length ?? 0;
  return (
    <>
      <div class="fields two">
        <Choice
          label="Operation"
          value={form?.operation ?? ""}
          options={names}
          onChange={chooseOperation}
        />
        {form &&
          (algorithms.length > 0 ? (
            <Text label="Types" value={form.type} onChange={(type) => change({ type })} />
          ) : (
            <Choice
              label="Type"
              value={form.type}
              options={catalogue.types}
              onChange={(type) => change({ type })}
            />
          ))}
      </div>
      {form && operation && algorithms.length === 0 && (
        <Fields
          fields={operation.fields.filter(({ name }) => !hidden.includes(name))}
          form={form}
          onChange={change}
        />
      )}
      {form && operation && operation.blas_options.length > 0 && (
        <details>
          <summary>BLAS options{optionCount > 0 && ` (${optionCount} set)`}</summary>
          <Fields fields={operation.blas_options} form={form} onChange={change} />
        </details>
      )}
    </>
  );
}

export function ProblemLine({
  edit,
  line,
}: Pick<ViewProps, "edit"> & { line: string }): JSX.Element {
  return (
    <label class="field">
      Problem, or any line of a log
      <textarea
        rows={3}
        spellcheck={false}
        value={line}
        onInput={(event) => edit({ problem: event.currentTarget.value })}
      />
    </label>
  );
}

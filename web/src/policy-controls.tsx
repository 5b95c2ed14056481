import type { JSX } from "preact";
import type { LibraryOption } from "tunedb";
import { SWITCHED_ON } from "./route";
import type { ViewProps } from "./view";

/** `inForce` is the policy of the latest answer, which names the default. */
export function PolicyControls({
  route,
  edit,
  workspace,
  library,
  inForce,
}: ViewProps & { inForce?: string }): JSX.Element {
  return (
    <>
      {workspace.libraries.length > 1 && (
        <label class="field">
          Library
          <select
            value={library.name}
            onChange={(event) => edit({ library: event.currentTarget.value, policy: undefined })}
          >
            {workspace.libraries.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      <label class="field">
        Policy
        <select
          value={route.policy ?? ""}
          onChange={(event) => edit({ policy: event.currentTarget.value || undefined })}
        >
          <option value="">
            {inForce && !route.policy ? `${inForce} (the source's)` : "the source's"}
          </option>
          {library.policies.map(({ name, help }) => (
            <option key={name} value={name} title={help}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

function OptionControl({
  route,
  edit,
  option,
}: ViewProps & { option: LibraryOption }): JSX.Element {
  const { name, value, help } = option;
  return (
    <label class="option" for={`option-${name}`}>
      <span>
        <code>{name}</code>
        <span class="quiet">{help}</span>
      </span>
      {value === null ? (
        <input
          id={`option-${name}`}
          type="checkbox"
          checked={route[name] === SWITCHED_ON}
          onChange={(event) =>
            edit({ [name]: event.currentTarget.checked ? SWITCHED_ON : undefined })
          }
        />
      ) : (
        <input
          id={`option-${name}`}
          value={route[name] ?? ""}
          placeholder={value}
          onInput={(event) => edit({ [name]: event.currentTarget.value || undefined })}
        />
      )}
    </label>
  );
}

export function LibraryOptions(props: ViewProps): JSX.Element | null {
  const { options, title } = props.library;
  const setCount = options.filter(({ name }) => props.route[name]).length;
  return options.length === 0 ? null : (
    <details>
      <summary>
        Options for {title}
        {setCount > 0 && ` (${setCount} set)`}
      </summary>
      {options.map((option) => (
        <OptionControl key={option.name} {...props} option={option} />
      ))}
    </details>
  );
}

import { ArrowRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../engine/link";
import { task } from "../engine/task";
import { Button } from "../kit/Button";
import { say } from "../kit/words";
import type { Data, Description, Option } from "../messages";
import { openNew } from "./opening";

function OptionField({ option: { name, help, kind, choices, required, default: usual } }: { option: Option }) {
  const common = { name: `option:${name}`, id: `option-${name}`, required };
  return (
    <label class="field" for={common.id}>
      <code>{name}</code>
      {kind === "choice" ? (
        <select {...common}>
          <option value="">{usual}</option>
          {choices.map((choice) => choice !== usual && <option key={choice}>{choice}</option>)}
        </select>
      ) : (
        <input type="text" inputMode={kind === "number" ? "decimal" : "text"} placeholder={usual} autocomplete="off" {...common} />
      )}
      <small>{help}</small>
    </label>
  );
}

function optionsOf(form: HTMLFormElement): Record<string, string> {
  const typed = [...new FormData(form)].filter(([name]) => name.startsWith("option:"));
  return Object.fromEntries(typed.map(([name, value]) => [name.slice("option:".length), String(value)]));
}

/** The choice of a method, a class and attributes. All that it offers comes from the engine's function table. */
export function MethodForm({ data, description }: { data: Data; description: Description }) {
  const { columns, methods } = description;
  const [methodName, setMethodName] = useState(methods[0]?.name);
  const [chosenTarget, setTarget] = useState(description.target);
  const [ticked, setTicked] = useState(columns.filter((column) => !column.identifier).map((column) => column.name));
  const method = methods.find(({ name }) => name === methodName);
  if (!method) return null;

  const target = method.target ? chosenTarget : "";
  const offered = columns.filter(({ name }) => name !== target);
  const features = offered.map(({ name }) => name).filter((name) => ticked.includes(name));
  const allTicked = features.length === offered.length;
  const toggle = (name: string) => setTicked(ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked, name]);
  const fields = (first: boolean) =>
    method.options
      .filter((option) => (option.required || option.column) === first)
      .map((option) => <OptionField key={method.name + option.name} option={option} />);

  const onSubmit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const choice = { data, method: method.name, target, features, options: optionsOf(event.currentTarget) };
    task(writing(), async () => openNew(await call("compose", choice), true));
  };

  return (
    <form class="panel method-form" onSubmit={onSubmit}>
      <fieldset>
        <legend>{methodTitle()}</legend>
        <div class="chips">
          {methods.map(({ name }) => (
            <label key={name}>
              <input type="radio" name="method" value={name} checked={name === methodName} onChange={() => setMethodName(name)} />
              {name}
            </label>
          ))}
        </div>
        <p class="soft" aria-live="polite">
          {method.help}
        </p>
        {fields(true)}
      </fieldset>
      {method.target && (
        <label class="field">
          <strong>{classTitle()}</strong>
          <select name="class" required value={target} onChange={(event) => setTarget(event.currentTarget.value)}>
            {!target && <option value="">{chooseColumn()}</option>}
            {columns.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <fieldset class="attributes">
        <legend>{attributesTitle(features.length, offered.length)}</legend>
        <Button
          look="quiet"
          label={allTicked ? none() : all()}
          onClick={() => setTicked(allTicked ? [] : columns.map(({ name }) => name))}
        />
        <div class="ticks">
          {offered.map(({ name, numeric, identifier }) => (
            <label key={name}>
              <input type="checkbox" checked={ticked.includes(name)} onChange={() => toggle(name)} />
              <span>{name}</span>
              <small>{identifier ? identifies() : (numeric ? numbers : labels)()}</small>
            </label>
          ))}
        </div>
      </fieldset>
      {fields(false).length > 0 && (
        <details>
          <summary>{moreOptions()}</summary>
          {fields(false)}
        </details>
      )}
      <div class="submit">
        <button type="submit" class="button primary" disabled={features.length === 0}>
          {features.length > 0 ? workItOut() : tickOne()}
          <ArrowRight size={17} aria-hidden="true" />
        </button>
      </div>
    </form>
  );
}

const methodTitle = say("Method", "Metode");
const classTitle = say("The column to predict (the class, or Y)", "Kolom yang diprediksi (kelas, atau Y)");
const chooseColumn = say("Choose a column", "Pilih kolom");
const attributesTitle = say("Attributes: {0} of {1}", "Atribut: {0} dari {1}");
const all = say("Tick all", "Pilih semua");
const none = say("Untick all", "Kosongkan");
const identifies = say("identifier", "identitas");
const numbers = say("numbers", "angka");
const labels = say("labels", "label");
const moreOptions = say("More options", "Opsi lainnya");
const workItOut = say("Work it out", "Hitung");
const tickOne = say("Tick at least one attribute", "Pilih setidaknya satu atribut");
const writing = say("Writing the notebook…", "Menyusun notebook…");

import { useEffect, useId, useState } from "preact/hooks";
import type { Desk } from "./desk";
import { Trouble, Was } from "./Marks";
import type { Setting } from "./types";

export function Settings({ desk, settings }: { desk: Desk; settings: Setting[] }) {
  return (
    <section class="sheet-panel wide">
      <h3>Distances, numbers and options</h3>
      <div class="sheet-settings">
        {settings.map((setting) => (
          <SettingLine key={setting.name} desk={desk} setting={setting} />
        ))}
      </div>
    </section>
  );
}

/** A setting and its box. It may stand in the list, and also under a cell that it fills. */
export function SettingLine({ desk, setting, under = "" }: { desk: Desk; setting: Setting; under?: string }) {
  const id = useId();
  const place = `${under} setting ${setting.name}`;
  const [typed, setTyped] = useState(setting.value);
  useEffect(() => setTyped(setting.value), [setting.value]);

  const forget = () => {
    setTyped(setting.value);
    if (desk.trouble.value?.place === place) desk.trouble.value = undefined;
  };
  const change = async (value: string) => {
    if (value === setting.value) return forget();
    setTyped(value);
    const made = await desk.edit({ action: "change", setting: setting.name, typed: value }, place);
    // What is wrong stays in its box, to be corrected.
    const stays = !made && desk.trouble.value?.place === place && !setting.yes_no && !setting.choices;
    if (!stays) setTyped(desk.setting(setting.name)?.value ?? value);
  };

  return (
    <div class={setting.was === undefined ? "sheet-setting" : "sheet-setting changed"}>
      <label for={id}>{setting.title}</label>
      {setting.yes_no ? (
        <input
          id={id}
          type="checkbox"
          checked={typed === "yes"}
          onChange={(event) => change(event.currentTarget.checked ? "yes" : "no")}
        />
      ) : setting.choices ? (
        <select id={id} value={typed} onChange={(event) => change(event.currentTarget.value)}>
          {setting.choices.map((choice) => (
            <option key={choice.typed} value={choice.typed}>
              {choice.shown}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          class={setting.value.length > 6 ? "long" : undefined}
          value={typed}
          autocomplete="off"
          aria-invalid={desk.trouble.value?.place === place}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => change(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && forget()}
        />
      )}
      {setting.was !== undefined && (
        <Was
          words={`was ${setting.was || "empty"}`}
          what={setting.title}
          onPutBack={() => {
            document.getElementById(id)?.focus();
            desk.edit({ action: "put_back", setting: setting.name }, place);
          }}
        />
      )}
      <Trouble desk={desk} place={place} />
    </div>
  );
}

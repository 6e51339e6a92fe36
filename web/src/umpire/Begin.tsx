import { call } from "../core/api";
import { remembered } from "../game/hooks";
import type { Outcome } from "../game/types";
import { Problems } from "../ui/Problems";
import { useAction } from "./useAction";

/** Offers the command that the rules start with. It is an order like any other, and prompts like one. */
export function Begin({ title, ...from }: { game: string; seat: string; position: string; title: string }) {
  const action = useAction();
  const begin = () =>
    action.run(async () => {
      const order = {
        ...from,
        id: crypto.randomUUID(),
        what: "",
        args: [],
        real_dice: remembered("dice", "localStorage") === "real",
      };
      return (await call<Outcome>("game/order", order)).problems;
    });
  return (
    <section class="notice stack" aria-label="The first command">
      <div class="row">
        <button type="button" class="primary" disabled={action.busy} onClick={begin}>
          Begin
        </button>
        <span>
          These rules start with <strong>{title}</strong>. Or you can give any command below.
        </span>
      </div>
      <Problems problems={action.problems} />
    </section>
  );
}

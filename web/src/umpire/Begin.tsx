import { call } from "../core/api";
import type { Outcome } from "../game/types";
import { Problems } from "../ui/Problems";
import { useAction } from "./useAction";

/** Offers the command that the rules start with. It is an order like any other, and prompts like one. */
export function Begin({ title, ...from }: { game: string; seat: string; position: string; title: string }) {
  const action = useAction();
  const begin = (real_dice: boolean) =>
    action.run(async () => {
      const order = { ...from, id: crypto.randomUUID(), what: "", args: [], real_dice };
      return (await call<Outcome>("game/order", order)).problems;
    });
  return (
    <section class="notice stack" aria-label="The first command">
      <span>
        These rules start with <strong>{title}</strong>. Begin with that, or give any command below.
      </span>
      <div class="row">
        <button type="button" class="primary" disabled={action.busy} onClick={() => begin(false)}>
          Begin
        </button>
        <button type="button" disabled={action.busy} onClick={() => begin(true)}>
          Begin with our own dice
        </button>
      </div>
      <Problems problems={action.problems} />
    </section>
  );
}

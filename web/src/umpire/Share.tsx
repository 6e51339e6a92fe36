import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../core/api";
import { gameName } from "../home/Games";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { Panel } from "./Panel";
import type { Link, Sharing } from "./types";
import { useAction } from "./useAction";

/** Lets players join a game from their phones. One code is shown at a time, so that none is scanned by the enemy. */
export function SharePanel({ game, onClose }: { game: string; onClose: () => void }) {
  const [sharing, setSharing] = useState<Sharing>();
  const [shown, show] = useState<string>();
  const action = useAction();
  const asked = useRef(0);
  const ask = async (name: string, request: object) => {
    const turn = ++asked.current;
    const answer = await call<Sharing>(`share/${name}`, request);
    // A look that set out before a change must not put the old links back.
    if (name !== "show") asked.current++;
    if (name !== "show" || turn === asked.current) setSharing(answer);
    return [];
  };
  const change = (name: string, request: object = {}) => action.run(() => ask(name, request));
  useEffect(() => {
    change("show");
    // This counts the phones as they join. If it fails, the next will do.
    const timer = setInterval(() => ask("show", {}).catch(() => {}), 2000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Panel title="Share with phones" onClose={onClose}>
      <Problems problems={action.problems} />
      {sharing && sharing.game !== game && (
        <>
          <p>
            Players on the same Wi-Fi as this computer, or on its hotspot, can play from their own phones. Each side
            sees only its own secrets. They need no internet, and have nothing to install.
          </p>
          {sharing.game && <p class="notice warning">This will stop the sharing of {gameName(sharing.game)}.</p>}
          <div class="row">
            <button type="button" class="primary" onClick={() => change("start", { game, address: "" })}>
              Share this game
            </button>
            <span class="faint">If Windows asks, let Rulesrun use the network.</span>
          </div>
        </>
      )}
      {sharing?.game === game && (
        <>
          {sharing.moved && <p class="notice warning">The address has changed, so everyone must scan again.</p>}
          <ul class="umpire-links">
            {sharing.links.map((link) => (
              <SeatLink
                key={link.seat}
                link={link}
                shown={shown === link.seat}
                onShow={(wanted) => show(wanted ? link.seat : undefined)}
                onChange={(name) => change(name, { seat: link.seat })}
              />
            ))}
          </ul>
          <div class="row">
            <button type="button" onClick={() => change("stop")}>
              Stop sharing
            </button>
            {sharing.addresses.length > 1 && (
              <select
                aria-label="Network"
                value={sharing.address}
                onChange={(event) => change("start", { game, address: event.currentTarget.value })}
              >
                {sharing.addresses.map(({ address, network }) => (
                  <option key={address} value={address}>{`${network} (${address})`}</option>
                ))}
              </select>
            )}
          </div>
        </>
      )}
      <p class="faint">
        The traffic is not encrypted, so someone else on the network could read it. Use a network that you trust.{" "}
        <Help page="workbench" heading="who-can-get-in">
          If a phone cannot join
        </Help>
      </p>
    </Panel>
  );
}

interface LinkProps {
  link: Link;
  shown: boolean;
  onShow: (wanted: boolean) => void;
  onChange: (name: "withdraw" | "renew") => void;
}

function SeatLink({ link, shown, onShow, onChange }: LinkProps) {
  const name = link.seat || "Onlookers";
  const button = (words: string, act: () => void) => (
    <button type="button" aria-label={`${words}: ${name}`} onClick={act}>
      {words}
    </button>
  );
  return (
    <li>
      <div class="row">
        <span class="umpire-whose">
          <strong>{name}</strong>{" "}
          <span class="faint">{!link.url ? "withdrawn" : link.screens > 0 && `${link.screens} joined`}</span>
        </span>
        {link.url && button(shown ? "Hide the code" : "Show the code", () => onShow(!shown))}
        {link.url && button("Withdraw", () => onChange("withdraw"))}
        {button("Renew", () => onChange("renew"))}
      </div>
      {link.url && shown && (
        <figure>
          <Code rows={link.qr} label={`The code for ${name}`} />
          <figcaption>
            Point the phone’s camera at this, or open <code>{link.url}</code>
          </figcaption>
        </figure>
      )}
    </li>
  );
}

/** A QR code. It is black on white in any light, with the border that a camera needs. */
function Code({ rows, label }: { rows: string[]; label: string }) {
  const border = 4;
  const size = rows.length + 2 * border;
  const square = (x: number, y: number) => `M${x + border} ${y + border}h1v1h-1z`;
  const dark = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? square(x, y) : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={dark.join("")} fill="#000" />
    </svg>
  );
}

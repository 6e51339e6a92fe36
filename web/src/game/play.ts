// What a seat does at the table, and what came of it.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";
import type { Line } from "../working/types";
import { useRemembered } from "./hooks";
import { deliver } from "./stream";
import type { Offer, Outcome, Screen, Seat } from "./types";

/** How long taps are ignored after a tap or any news, lest one land on something that has not been seen. */
const steadying = 400;

export interface Play {
  /** Whether a request is on its way. */
  sending: boolean;
  /** Whether taps are being ignored. */
  held: boolean;
  /** The name of the command whose form is open. */
  chosen: string;
  problems: Diagnostic[];
  /** What a command that only looks has shown. */
  seen?: Line[];
  realDice: boolean;
  setRealDice: (real: boolean) => void;
  choose: (name: string) => void;
  dismiss: () => void;
  order: (offer: Offer, args: string[]) => void;
  reply: (text: string) => void;
  giveUp: () => void;
  undo: (position: string) => void;
}

const freshId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function usePlay(seat: Seat, screen: Screen, expectNews: (after: Screen) => void): Play {
  const [sending, setSending] = useState(false);
  const [steady, setSteady] = useState(true);
  const [chosen, setChosen] = useState("");
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const [seen, setSeen] = useState<Line[]>();
  const [dice, setDice] = useRemembered("dice", "localStorage");
  const [settled, setSettled] = useRemembered(`last outcome for ${screen.seat}`, "sessionStorage");
  const [leaving] = useState(() => new AbortController());
  const busy = useRef(false);
  const timer = useRef(0);
  useEffect(() => () => leaving.abort(), []);

  const hold = () => {
    setSteady(false);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setSteady(true), steadying);
  };
  useLayoutEffect(hold, [screen.position]);
  const prompt = screen.waiting?.id;
  const asked = screen.waiting?.prompt && prompt;
  useLayoutEffect(() => {
    if (!asked) return;
    hold();
    setProblems([]);
  }, [asked]);

  const settle = (outcome: Outcome) => {
    if (!outcome.done) return;
    setProblems(outcome.problems);
    if (outcome.id === "" || outcome.problems.some(isFailure)) return;
    setChosen("");
    if (outcome.number === 0) setSeen(outcome.working);
  };
  useEffect(() => {
    if (!screen.outcome?.done || screen.outcome.id === settled) return;
    setSettled(screen.outcome.id);
    settle(screen.outcome);
  }, [screen.outcome?.id, screen.outcome?.done]);

  async function send<Result>(name: string, request: object, then?: (result: Result) => void) {
    if (busy.current) return;
    busy.current = true;
    hold();
    setSending(true);
    setProblems([]);
    try {
      const result = await deliver<Result>(name, { ...seat, ...request }, leaving.signal);
      then?.(result);
    } catch (error) {
      setProblems(problemsOf(error));
    }
    expectNews(screen);
    hold();
    busy.current = false;
    setSending(false);
  }
  const realDice = dice === "real";
  return {
    sending,
    held: sending || !steady,
    chosen,
    // Only the umpire has the files that a problem's place would lead to.
    problems: screen.umpire ? problems : problems.map((problem) => ({ ...problem, line: 0 })),
    seen,
    realDice,
    setRealDice: (real) => setDice(real ? "real" : ""),
    choose: (name) => {
      hold();
      setChosen(name);
      setProblems([]);
    },
    dismiss: () => setSeen(undefined),
    order: ({ name }, args) =>
      send("game/order", { id: freshId(), position: screen.position, what: name, args, real_dice: realDice }, settle),
    reply: (text) => send("game/reply", { prompt, text }, settle),
    giveUp: () => send("game/give-up", { prompt }),
    undo: (position) => send("game/undo", { position }),
  };
}

const isFailure = (problem: Diagnostic) => problem.severity !== "warning";

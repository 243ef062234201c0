// The worker behind a Searcher. It keeps its engine, and so what it has learnt, from one search to the next.

import type { Engine } from "./engine.js";
import { Nihilo } from "./library.js";
import { serve } from "./platform.js";
import type { Reply, Request } from "./searcher.js";
import { NihiloError } from "./types.js";

let library: Nihilo | undefined;
let engine: Engine | undefined;

serve<Request, Reply>(async ({ setup, start, moves, playsOn, limits }, send) => {
  try {
    if (setup) {
      library ??= await Nihilo.load(setup.module);
      engine?.dispose();
      engine = library.createEngine(setup.game, setup.options);
    }
    if (!engine) throw new Error("the worker has no engine");
    engine.setPosition(start);
    for (const move of moves) {
      engine.playOn(); // Each has been played once already, so any verdict before it was set aside.
      engine.play(move);
    }
    if (playsOn) engine.playOn();
    send({ result: engine.search(limits, (result) => send({ result, final: false })), final: true });
  } catch (error) {
    const code = error instanceof NihiloError ? error.code : undefined;
    send({ error: error instanceof Error ? error.message : String(error), code });
  }
});

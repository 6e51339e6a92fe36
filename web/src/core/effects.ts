// Preact runs effects after the next paint. On a slow computer a key can be pressed before that, and an
// effect that fills a box or moves the cursor would then wipe it out. So ours run as soon as a screen is drawn.
import { options } from "preact";

options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

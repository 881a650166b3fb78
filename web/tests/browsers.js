// The browser for the tests: Chromium, unless BROWSER is `firefox`.

import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";

/** From version 1.65 on, Playwright asks more of Firefox than its extended support release has. */
export function launch(args = []) {
  return isFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
    : chromium.launch({
        executablePath: process.env.CHROMIUM || undefined,
        args,
      });
}

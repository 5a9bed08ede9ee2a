// A study, the real program serving it, and Chromium. QTETRIS names the program, which needs the feature `web`.
// With SCREENSHOTS, each page that is inspected is also saved in that folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PROTOCOL = readFileSync(new URL("../server/study.toml", import.meta.url), "utf8");
const DESK = { width: 1024, height: 640 };
const PHONE = { width: 360, height: 740 };
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export class Lab {
  /** Everything in it ends with `test`. */
  static async open(test, protocol = PROTOCOL, flags = []) {
    const lab = new Lab();
    lab.folder = mkdtempSync(join(tmpdir(), "qtetris-"));
    lab.study = join(lab.folder, "study.sqlite");
    test.after(async () => {
      await lab.browser?.close();
      await lab.kill();
      rmSync(lab.folder, { recursive: true });
    });
    writeFileSync(join(lab.folder, "protocol.toml"), protocol);
    lab.run("new", "--protocol", join(lab.folder, "protocol.toml"));
    await lab.serve();
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    lab.browser = await chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
    return lab;
  }

  /** What the pages did that they must not. */
  faults = [];

  run(command, ...rest) {
    const env = { ...process.env, QTETRIS_HOME: this.folder };
    return execFileSync(process.env.QTETRIS, [command, this.study, ...rest], { encoding: "utf8", env });
  }

  sql(query) {
    return execFileSync("sqlite3", ["-readonly", "-cmd", ".timeout 5000", this.study, query], { encoding: "utf8" }).trim();
  }

  /** On the port that it had before, if it had one. */
  async serve() {
    const port = this.url ? new URL(this.url).port : "0";
    const options = { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, QTETRIS_HOME: this.folder } };
    this.server = spawn(process.env.QTETRIS, ["serve", this.study, "--port", port, "--json"], options);
    const [line] = await once(createInterface(this.server.stdout), "line", { signal: AbortSignal.timeout(30000) });
    this.url = JSON.parse(line).url;
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** A browser of someone's own. `sites` are the stand-ins for other hosts, and any other request elsewhere is a fault. */
  async person(sites = {}, options = {}) {
    const context = await this.browser.newContext({ viewport: DESK, ...options });
    context.setDefaultTimeout(60000);
    await context.route(
      (url) => url.hostname !== "127.0.0.1",
      (route) => {
        const url = new URL(route.request().url());
        const site = sites[url.hostname];
        if (site) return route.fulfill({ contentType: "text/html", body: site(url, route.request().headers()) });
        this.faults.push(`a request to ${url}`);
        return route.abort();
      },
    );
    context.on("weberror", (error) => this.faults.push(error.error().message));
    context.on("console", (message) => /Content Security Policy|panicked/.test(message.text()) && this.faults.push(message.text()));
    return context.newPage();
  }
}

/** Checks the page with axe, at a desk in the light theme and on a phone in the dark one. */
export async function inspect(page, name) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [size, viewport, colorScheme] of [["phone", PHONE, "dark"], ["desk", DESK, "light"]]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    assert.deepEqual(violations.map(({ id, nodes }) => `${name}, ${size}: ${id} in ${nodes[0].html.slice(0, 200)}`), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide for a ${size}`);
    await photograph(page, `${name}-${size}`);
  }
}

export async function photograph(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await sleep(400);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

export const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor({ state: "attached" });

/** Presses the button or the link that leads to another page. */
export async function leaveBy(page, name, role = "button") {
  await Promise.all([page.waitForEvent("load"), page.getByRole(role, { name, exact: true }).click()]);
}

export async function until(what, isSo, meanwhile = () => sleep(100)) {
  const end = Date.now() + 120000;
  while (!(await isSo())) {
    assert.ok(Date.now() < end, `it never came to ${what}`);
    await meanwhile();
  }
}

/** Drawing without a graphics card is slow, so this makes the window small, and tries again as a person would. */
export async function passChecks(page, title = "Checking your computer", onward = "Continue") {
  await page.setViewportSize({ width: 320, height: 240 });
  await heading(page, title);
  const again = page.getByRole("link", { name: "Try again" });
  await until("passing the checks", () => page.getByRole("button", { name: onward }).isEnabled(), async () => {
    await page.keyboard.press("ArrowRight");
    await ((await again.isVisible()) ? leaveBy(page, "Try again", "link") : sleep(200));
  });
  await page.setViewportSize(DESK);
}

export async function consent(page, answer = "I agree to take part") {
  await passChecks(page);
  await leaveBy(page, "Continue");
  await leaveBy(page, answer);
}

/** Enter goes on from a pause, or from the end once the keys have rested, and does nothing in between. */
export async function pressKeys(page, ...keys) {
  for (const key of ["Enter", ...keys]) await page.keyboard.press(key, { delay: 40 + Math.random() * 60 });
  await sleep(600);
}

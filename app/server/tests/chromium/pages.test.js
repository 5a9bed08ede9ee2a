// The pages that a session which goes well never shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Lab, PROTOCOL, consent, heading, inspect, leaveBy, passChecks, until } from "./lab.js";

const CREDIT = "https://school.sona-systems.com/webstudy_credit.aspx?experiment_id=123&credit_token=4e48f9b638a&survey_code=";
const BASICS = `format = 1
  target_participants = 1
  contact = "the desk"
  consent = { version = "1", title = "Welcome", text = "May we?" }
  debrief = { title = "Thank you", text = "That was it." }`;

test("a browser without WebGL or a keyboard is stopped before consent", async (t) => {
  const lab = await Lab.open(t, PROTOCOL, ["--disable-3d-apis"]);
  const page = await lab.person();
  await page.goto(lab.url);
  await page.getByText("This browser cannot draw the game.").waitFor();
  await inspect(page, "unfit");
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.getByRole("button", { name: "Continue" }).isDisabled());
});

test("people decline, are turned away, come back and withdraw", async (t) => {
  const lab = await Lab.open(t);
  const page = await lab.person();
  await page.goto(lab.url);
  await consent(page, "I do not agree");
  await inspect(page, "declined");

  await page.goto(lab.url);
  await consent(page);
  await page.goto(lab.url);
  await inspect(page, "known");
  await leaveBy(page, "Go on as WA002", "link");
  await leaveBy(page, "Stop or withdraw", "link");
  await inspect(page, "leaving");
  await page.getByLabel("Yes, erase my data").check();
  await leaveBy(page, "Withdraw");
  await heading(page, "You have withdrawn");
  await inspect(page, "withdrawn");
  assert.equal(lab.sql("SELECT group_concat(code) FROM sessions"), "WA001");

  lab.run("invite", "--pause");
  await page.goto(`${lab.url}?language=nl`);
  await heading(page, "U kunt nu niet meedoen");
  await inspect(page, "paused");
  await page.goto(`${lab.url}x`);
  await inspect(page, "unknown");
  assert.deepEqual(lab.faults, []);
});

test("the computer is checked again before a later visit", async (t) => {
  const protocol = `${BASICS}
    title = "Twice"
    visit = [{ earliest_day = 0, latest_day = 3 }]
    condition = [{ id = "a", name = "Plain", version = "classical", visit = 2 }]
    questionnaire = [{ title = "Today", when = "start", reading = "Come back soon." }]`;
  const lab = await Lab.open(t, protocol);
  const first = await lab.person();
  await first.goto(lab.url);
  await consent(first);
  await leaveBy(first, "Continue");
  const link = first.url();
  await first.close();

  const page = await lab.person();
  await page.goto(link);
  const begin = "Begin today’s part";
  assert.ok(await page.getByRole("button", { name: begin }).isDisabled());
  await passChecks(page, "Welcome back", begin);
  await inspect(page, "later-visit");
  await leaveBy(page, begin);
  await heading(page, "Plain");
  assert.deepEqual(lab.faults, []);
});

test("a student from SONA plays a game of turns and gets credit", async (t) => {
  const protocol = `${BASICS}
    title = "Turns"
    condition = [{ id = "a", name = "Noughts", game = "tic_tac_toe", opponent = "hard" }]`;
  const lab = await Lab.open(t, protocol);
  const { platforms } = JSON.parse(lab.run("invite", "--sona", `${CREDIT}XXXX`, "--json"));
  const credits = [];
  const sona = (url) => {
    if (url.pathname === "/webstudy_credit.aspx") credits.push(url.href);
    return `<a href="${platforms.sona.replace("%SURVEY_CODE%", "30039")}">View Study Website</a>`;
  };
  const page = await lab.person({ "school.sona-systems.com": sona });
  await page.goto("https://school.sona-systems.com/exp_info_participant.aspx");
  await leaveBy(page, "View Study Website", "link");
  await consent(page);
  await inspect(page, "rules");
  await leaveBy(page, "Continue");
  await leaveBy(page, "Start");
  await page.locator("#loading").waitFor({ state: "detached" });
  await inspect(page, "turns");
  await until("the end of the game", () => lab.sql("SELECT end_reason FROM games") !== "", async () => {
    await page.mouse.click(120 + Math.random() * 480, 110 + Math.random() * 480, { delay: 60 });
  });
  await page.reload();
  await leaveBy(page, "Return to SONA", "link");
  assert.deepEqual(credits, [`${CREDIT}30039`]);

  // Stopping waits for the server's own check of the computer's moves.
  lab.server.kill("SIGTERM");
  await until("a stopped server", () => lab.server.exitCode === 0);
  lab.run("verify");
  assert.deepEqual(JSON.parse(lab.run("invite", "--people", "--json"))[0].flags, []);
  assert.deepEqual(lab.faults, []);
});

// One participant from Prolific, through a whole session in which everything goes wrong.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Lab, heading, inspect, leaveBy, passChecks, photograph, pressKeys, until } from "./lab.js";

const IDS = { PROLIFIC_PID: "5f3c0a1b2c3d4e5f6a7b8c9d", STUDY_ID: "60aca280709ee40ec37d4885", SESSION_ID: "0hx7k2m4p9q" };

/** It fills in the study's URL, and takes a completion code. */
function prolific(studyUrl, completions) {
  return (url, headers) => {
    if (url.pathname === "/submissions/complete") completions.push([url.searchParams.get("cc"), headers.referer]);
    return `<a href="${studyUrl.replace(/{{%(\w+)%}}/g, (_, name) => IDS[name])}">Open study</a>`;
  };
}

async function answerFirstPages(page) {
  await heading(page, "About you");
  await page.getByLabel("How old are you?").fill("twenty");
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByText("Please answer this question.").waitFor();
  await inspect(page, "missing");
  await page.getByLabel("How old are you?").fill("20");
  await page.getByLabel("I prefer not to say").check();
  await page.getByLabel("Other, namely").check();
  assert.equal(await page.getByLabel("I prefer not to say").isChecked(), false);
  await page.getByLabel("Please say which.").fill("<b>A watch</b>");
  await inspect(page, "questions");
  await leaveBy(page, "Continue");
  if ((await page.title()).startsWith("A hint")) {
    await inspect(page, "reading");
    await leaveBy(page, "Continue");
  }
  await page.getByLabel("Waiting").check();
  await page.getByRole("button", { name: "Check my answer" }).click();
  await page.getByText("Not quite. A full row clears.").waitFor();
  await inspect(page, "check");
  await leaveBy(page, "Continue");
}

async function startGame(page) {
  await leaveBy(page, "Continue");
  await inspect(page, "announcement");
  await leaveBy(page, "Start");
  await page.locator("#loading").waitFor({ state: "detached" });
}

async function playToTheEnd(page) {
  const step = await page.evaluate(() => document.body.dataset.step);
  const hasLeft = () => page.evaluate((step) => document.body.dataset.step !== step, step).catch(() => false);
  await until("the end of the game", hasLeft, () => pressKeys(page, Math.random() < 0.5 ? "a" : "ArrowRight", "Space"));
}

test("a session outlasts a reload, a killed server and a second tab", async (t) => {
  const lab = await Lab.open(t);
  const { platforms } = JSON.parse(lab.run("invite", "--prolific-finished", "C1A2B3C4", "--json"));
  const completions = [];
  let page = await lab.person({ "app.prolific.com": prolific(platforms.prolific, completions) });
  await page.goto("https://app.prolific.com/studies");
  await leaveBy(page, "Open study", "link");
  await passChecks(page);
  await inspect(page, "checks");
  await leaveBy(page, "Continue");
  await inspect(page, "consent");
  assert.equal(lab.sql("SELECT count(*) FROM sessions"), "0");
  await leaveBy(page, "I agree to take part");
  await answerFirstPages(page);

  await page.getByRole("button", { name: "Change keys" }).click();
  await page.getByRole("button", { name: "Change the key for: Move left" }).click();
  await page.keyboard.press("a");
  await page.locator("kbd", { hasText: /^A$/ }).waitFor();
  await inspect(page, "keys");
  await startGame(page);
  const rounds = () => Number(lab.sql("SELECT max(rounds) FROM games"));
  const inputs = () => lab.sql("SELECT group_concat(tick || ':' || ms || ':' || code, ' ') FROM inputs");
  await until("a first piece", () => rounds() >= 1, () => pressKeys(page, "a", "Space"));
  await photograph(page, "game");

  const beforeReload = inputs();
  await page.reload();
  await page.locator("#loading").waitFor({ state: "detached" });
  await inspect(page, "reloaded");
  const soFar = rounds();
  await until("a piece after the reload", () => rounds() > soFar, () => pressKeys(page, "Space"));
  assert.ok(inputs().startsWith(beforeReload));

  // The turns that are pressed while there is no server must reach the next one.
  const turns = () => lab.sql("SELECT count(*) FROM inputs WHERE code = 5");
  await until("turns made with no server", () => turns() !== "0", async () => {
    await pressKeys(page);
    await sleep(3000);
    await lab.kill();
    await pressKeys(page, "x", "x");
    await page.locator("#offline:not([hidden])").waitFor({ state: "attached" });
    await photograph(page, "offline");
    await lab.serve();
    await page.locator("#offline[hidden]").waitFor({ state: "attached" });
    await sleep(1000);
  });
  await playToTheEnd(page);
  assert.match(lab.sql("SELECT group_concat(kind) FROM interruptions"), /restart.*(save_failed|stall)/);

  await heading(page, "A break");
  await inspect(page, "break");
  const first = page;
  page = await first.context().newPage();
  await page.goto(first.url());
  await first.getByRole("link", { name: "Go on here" }).waitFor();
  await inspect(first, "elsewhere");
  await first.close();
  await leaveBy(page, "Continue");
  await inspect(page, "briefing");
  await startGame(page);
  await playToTheEnd(page);

  await heading(page, "At the end");
  await page.getByRole("slider").click();
  await page.getByRole("radiogroup", { name: "Fixed age" }).getByLabel("2 Easy").check();
  await page.getByRole("radiogroup", { name: "Entangled" }).getByLabel("5 Very hard").check();
  await page.getByLabel("Anything else?").fill("Line one\nLine two");
  await until("a saved remark", () => lab.sql("SELECT value FROM answers WHERE item = 'remarks'") !== "");
  await page.reload();
  await inspect(page, "ratings");
  await leaveBy(page, "Continue");

  await heading(page, "Thank you");
  await inspect(page, "debrief");
  await leaveBy(page, "Watch: Entangled", "link");
  await page.locator("#loading").waitFor({ state: "detached" });
  await inspect(page, "replay");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Escape")]);
  await leaveBy(page, "Return to Prolific", "link");
  assert.deepEqual(completions, [["C1A2B3C4", undefined]]);

  lab.run("verify");
  const answers = lab.sql("SELECT group_concat(item || '=' || value, ';') FROM answers WHERE value <> 0");
  const given = "age=20;devices_3=1;devices_other=<b>A watch</b>;effort=50;follow=2;hard_a=2;hard_b=5;remarks=Line one\nLine two";
  assert.equal(answers.replaceAll(".0", ""), given);
  assert.equal(lab.sql("SELECT count(*) FROM games WHERE end_reason IN ('limit', 'topped_out')"), "2");
  lab.run("export", "--out", join(lab.folder, "export"));
  const people = readFileSync(join(lab.folder, "export/participants.csv"), "utf8");
  assert.ok(people.includes(",browser,") && !people.includes(IDS.PROLIFIC_PID));
  assert.deepEqual(lab.faults, []);
});

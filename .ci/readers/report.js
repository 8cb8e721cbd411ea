// Usage: node report.js REPORT.html FOLDER [NOTE]. Drives a report in headless Chromium by mouse and by touch,
// and leaves screenshots and a PDF in the folder. NOTE is an annotation's, which must show as it was typed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, folder, note] = process.argv.slice(2), address = pathToFileURL(file).href, faults = [];
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  chromiumSandbox: process.getuid?.() !== 0, // it cannot start as root otherwise
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

async function open(device) {
  const page = await browser.newPage({ offline: true, ...device });
  page.on("request", request => request.url().startsWith("data:") || request.url() === address || faults.push(`request for ${request.url()}`));
  page.on("console", message => faults.push(`console: ${message.text()}`));
  page.on("pageerror", error => faults.push(`${error}`));
  page.on("dialog", dialog => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.goto(address, { timeout: 120_000 });
  await page.locator("[data-go][aria-pressed=true]").waitFor();
  await page.locator("#panes").scrollIntoViewIfNeeded();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width, "the page scrolls sideways");
  return page;
}

// look waits for the sharp picture, and returns the heading and a checksum of each pane.
async function look(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame)); // a coarse picture that is due comes first
  await page.waitForFunction(() => document.querySelector(".pane canvas").width === 2 * document.querySelector(".pane").clientWidth);
  return page.evaluate(() => ({
    heading: parseInt(document.getElementById("facing").textContent),
    panes: [...document.querySelectorAll(".pane canvas:first-child")].map(canvas =>
      canvas.toDataURL().slice(-40)), // a PNG ends with the checksum of its pixels
  }));
}

// moves checks that an action changes both panes, and returns by how many degrees it turned them to the right.
async function moves(page, what, action) {
  const before = await look(page);
  await action();
  let after = await look(page);
  for (let frames = 0; frames < 600 && after.panes[0] === before.panes[0]; frames++) after = await look(page); // an event may still be on its way
  after.panes.forEach((sum, side) => assert.notEqual(sum, before.panes[side], `${what} leaves pane ${side} as it was`));
  return (after.heading - before.heading + 540) % 360 - 180;
}

// find turns the view until a tag is free to be pressed in a pane.
async function find(page, selector) {
  for (let step = 0; step < 16; step++) {
    for (const tag of await page.locator(`.pane:last-child ${selector}:visible`).all()) {
      const free = await tag.evaluate(element => {
        const box = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
      });
      if (free) return tag;
    }
    for (let i = 0; i < 5; i++) await page.locator("#panes").press("ArrowRight");
    await look(page);
  }
  assert.fail(`no ${selector} shows in a whole turn`);
}

async function travel(page, press) {
  const rod = await find(page, ".rod"), name = await rod.textContent();
  const turn = await moves(page, "a rod", async () => {
    await rod[press]();
    await page.locator("[data-go][aria-pressed=true]").getByText(name, { exact: true }).waitFor();
  });
  assert.equal(turn, 0, "travelling turns the view");
}

async function useMouse() {
  const page = await open({ viewport: { width: 1366, height: 768 } }), { x, y } = await page.locator("#panes").boundingBox();
  await look(page);
  await page.screenshot({ path: `${folder}/screen.png`, fullPage: true });
  if (note) {
    await (await find(page, `.spot[title^=${JSON.stringify(note)}]`)).click();
    assert.ok((await page.locator("#told").textContent()).includes(note), "the tour changes a note");
    assert.equal(await page.locator("td").getByText(note, { exact: true }).count() > 0, true, "the table changes a note");
    await look(page);
    await page.screenshot({ path: `${folder}/annotation.png` });
    await page.reload();
    await page.locator("#panes").scrollIntoViewIfNeeded();
  }
  const turn = await moves(page, "a drag", async () => {
    await page.mouse.move(x + 300, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 100, y + 20, { steps: 4 });
    await page.mouse.up();
  });
  assert.ok(turn > 20 && turn < 45, `a drag to the left turns the view by ${turn} degrees`);
  await moves(page, "the wheel", () => page.mouse.wheel(0, 100));
  await travel(page, "click");
  if (await page.locator("[data-mark]").count() > 0) {
    await moves(page, "a flagged tree's link", () => page.locator("[data-mark]").last().click().then(() => page.locator("#told:not(:empty)").waitFor()));
  }
  await page.screenshot({ path: `${folder}/tour.png` });
  await page.pdf({ path: `${folder}/report.pdf`, format: "A4", timeout: 120_000 });
}

async function useFingers() {
  const page = await open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const { x, y } = await page.locator("#panes").boundingBox(), touch = await page.context().newCDPSession(page);
  const swipe = async (...frames) => {
    for (const [i, fingers] of [...frames, []].entries()) {
      const type = i === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((across, id) => ({ id, x: x + across, y: y + 240 })) });
    }
  };
  await look(page);
  await page.screenshot({ path: `${folder}/phone-tour.png` });
  assert.ok(await moves(page, "a swipe", () => swipe([300], [250], [200])) > 10, "a swipe to the left does not turn the view to the right");
  await travel(page, "tap");
  assert.equal(await moves(page, "a pinch", () => swipe([150, 200], [120, 230], [90, 260])), 0, "a pinch turns the view");
  await page.screenshot({ path: `${folder}/phone.png`, fullPage: true });
}

try {
  await useMouse();
  await useFingers();
  assert.deepEqual(faults, []);
  console.log("mouse and touch work, with no request and no console message");
} finally {
  await browser.close();
}

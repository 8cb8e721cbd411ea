"use strict";
// The tour: a photo and the virtual forest, locked to one camera. Both spheres are level, with the plot's
// north in the middle. Views are resampled here, on a plain canvas, which works where WebGL does not.
(() => {
  const byId = id => document.getElementById(id);
  const stops = JSON.parse(byId("stops").textContent);
  const stage = byId("panes"), told = byId("told"), degree = Math.PI / 180;
  const panes = [...stage.children].map(box => {
    const [picture, overlay] = box.querySelectorAll("canvas");
    return { box, picture, overlay, caption: box.querySelector("p"), sphere: null, spots: [] };
  });
  const look = { heading: stops[0].heading * degree, pitch: 0, fov: 75 * degree };
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  let current = 0, rays = {}, nextFrame, resting;

  // castRays returns each pixel's azimuth, in turns from the heading, and its share of the way down the sphere.
  function castRays(width, height) {
    const key = [width, height, look.pitch, look.fov].join();
    if (rays.key === key) return rays;
    const across = new Float32Array(width * height), down = new Float32Array(width * height);
    const focal = width / 2 / Math.tan(look.fov / 2), sin = Math.sin(look.pitch), cos = Math.cos(look.pitch);
    for (let row = 0; row < height; row++) {
      const up = height / 2 - row - 0.5, ahead = focal * cos - up * sin, above = focal * sin + up * cos;
      for (let left = row * width, right = left + width - 1; left <= right; left++, right--) {
        const aside = (right - left) / 2;
        across[left] = -(across[right] = Math.atan2(aside, ahead) / (2 * Math.PI));
        down[left] = down[right] = 0.5 - Math.atan2(above, Math.sqrt(aside * aside + ahead * ahead)) / Math.PI;
      }
    }
    return rays = { key, across, down };
  }

  // mix blends two packed pixels, by a share of 0 to 256.
  function mix(a, b, share) {
    const lanes = 0x00ff00ff, rest = 256 - share;
    return (Math.imul(a & lanes, rest) + Math.imul(b & lanes, share)) >>> 8 & lanes |
      (Math.imul(a >>> 8 & lanes, rest) + Math.imul(b >>> 8 & lanes, share)) & ~lanes;
  }

  function paintSphere({ picture, sphere }, width, height) {
    if (picture.width !== width || picture.height !== height) Object.assign(picture, { width, height });
    const context = picture.getContext("2d"), frame = context.createImageData(width, height);
    if (sphere) {
      const { across, down } = castRays(width, height), out = new Int32Array(frame.data.buffer);
      const { pixels, columns, rows } = sphere, middle = 2.5 + look.heading / (2 * Math.PI) % 1;
      for (let i = 0; i < out.length; i++) {
        const x = (middle + across[i]) * columns * 256 - 128 | 0, y = Math.max(down[i] * rows * 256 - 128, 0) | 0;
        const left = (x >> 8) % columns, right = left + 1 < columns ? left + 1 : 0;
        const top = (y >> 8) * columns, bottom = (y >> 8) + 1 < rows ? top + columns : top;
        out[i] = mix(mix(pixels[top + left], pixels[top + right], x & 255), mix(pixels[bottom + left], pixels[bottom + right], x & 255), y & 255);
      }
    }
    context.putImageData(frame, 0, 0);
  }

  // project returns where a direction of the plot is in a pane, or null behind the camera.
  function project([x, y, z], width, height) {
    const { heading, pitch, fov } = look, level = x * Math.sin(heading) + y * Math.cos(heading);
    const depth = level * Math.cos(pitch) + z * Math.sin(pitch), scale = width / 2 / Math.tan(fov / 2) / depth;
    if (depth < 0.02 * Math.hypot(x, y, z)) return null;
    return [width / 2 + scale * (x * Math.cos(heading) - y * Math.sin(heading)), height / 2 - scale * (z * Math.cos(pitch) - level * Math.sin(pitch))];
  }

  // freePlace finds room for a tag above its mark, or else below. In a crowd there is none until the view is zoomed.
  function freePlace(taken, [across, down], half, width, height) {
    const line = 28, x = clamp(across, half, width - half);
    const place = [-10, -10 - line, -10 - 2 * line, 10 + line].map(shift => ({ x, y: clamp(down + shift, line, height), half }))
      .find(({ y }) => !taken.some(other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < line));
    if (place) taken.push(place);
    return place;
  }

  function paintMarks({ overlay, spots }, width, height) {
    Object.assign(overlay, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = overlay.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    const taken = [];
    for (const { mark, button, half } of spots) {
      const at = project(mark.at, width, height), inside = at && at[0] >= 0 && at[0] <= width && at[1] >= 0 && at[1] <= height;
      const place = inside && freePlace(taken, at, half, width, height);
      button.hidden = !place;
      if (place) button.style.transform = `translate(${place.x}px, ${place.y}px) translate(-50%, -100%)`;
      for (const { colour, path } of mark.lines ?? []) {
        context.beginPath();
        let joined = false;
        for (const point of path.map(d => project(d, width, height))) {
          if (point && path.length === 1) context.arc(...point, 5, 0, 2 * Math.PI);
          else if (point) context[joined ? "lineTo" : "moveTo"](...point);
          joined = point !== null;
        }
        for (const [strokeStyle, lineWidth] of [["#0007", 4.5], [colour, 2.5]]) Object.assign(context, { strokeStyle, lineWidth }).stroke();
      }
    }
  }

  function paint(density) {
    const width = panes[0].box.clientWidth, height = panes[0].box.clientHeight;
    if (width === 0) return;
    for (const pane of panes) {
      paintSphere(pane, Math.ceil(width * density), Math.ceil(height * density));
      paintMarks(pane, width, height);
    }
    byId("facing").textContent = `${(Math.round(look.heading / degree) % 360 + 360) % 360}°`;
  }

  // redraw paints coarsely at the next frame, and sharply once the view is at rest.
  function redraw() {
    look.pitch = clamp(look.pitch, -90 * degree, 90 * degree);
    look.fov = clamp(look.fov, 12 * degree, 120 * degree);
    clearTimeout(resting);
    cancelAnimationFrame(nextFrame);
    nextFrame = requestAnimationFrame(() => {
      paint(0.8);
      resting = setTimeout(() => paint(2), 150); // only from now, since a hidden tab holds its frames back and not its timers
    });
  }

  async function readSphere(image) {
    if (!image) return null;
    await new Promise(done => image.complete ? done() : image.addEventListener("load", done));
    const columns = image.naturalWidth, rows = image.naturalHeight;
    const context = Object.assign(document.createElement("canvas"), { width: columns, height: rows }).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return { columns, rows, pixels: new Int32Array(context.getImageData(0, 0, columns, rows).data.buffer) };
  }

  function face(mark) {
    const [x, y, z] = mark.at;
    Object.assign(look, { heading: Math.atan2(x, y), pitch: Math.atan2(z, Math.hypot(x, y)) });
    told.textContent = `${mark.title}. ${mark.text}`;
    redraw();
  }

  function addSpot(pane, mark) {
    const button = Object.assign(document.createElement("button"), { className: mark.to == null ? "spot" : "spot rod", title: mark.text });
    button.appendChild(document.createElement("span")).textContent = mark.title;
    button.style.borderColor = mark.colour;
    button.addEventListener("click", () => {
      stage.focus({ preventScroll: true });
      if (mark.to == null) face(mark);
      else go(mark.to);
    });
    return { mark, button: pane.box.appendChild(button) };
  }

  // go travels to a stop, and keeps looking the same way.
  async function go(index) {
    current = index;
    const spheres = await Promise.all(["photo", "model"].map(kind => readSphere(byId(`${kind}-${index}`))));
    if (current !== index) return;
    panes.forEach((pane, side) => {
      pane.spots.forEach(spot => spot.button.remove());
      Object.assign(pane, { sphere: spheres[side], spots: (stops[index].marks ?? []).map(mark => addSpot(pane, mark)) });
      for (const spot of pane.spots) spot.half = spot.button.offsetWidth / 2 + 1; // all at once, which takes one layout
      for (const spot of pane.spots) spot.button.hidden = true;
      pane.caption.textContent = stops[index].captions[side];
    });
    document.querySelectorAll("[data-go]").forEach(button => button.setAttribute("aria-pressed", Number(button.dataset.go) === index));
    told.textContent = "";
    redraw();
  }

  const fingers = new Map();
  stage.addEventListener("pointerdown", event => {
    if (event.button !== 0 || event.target.closest("button")) return;
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
  });
  stage.addEventListener("pointermove", event => {
    const before = fingers.get(event.pointerId), now = [event.clientX, event.clientY];
    if (!before) return;
    const other = [...fingers.values()].find(finger => finger !== before);
    if (other) {
      const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) + 1;
      look.fov *= apart(before) / apart(now);
    } else {
      const perPixel = 2 * Math.tan(look.fov / 2) / panes[0].box.clientWidth;
      look.heading -= (now[0] - before[0]) * perPixel;
      look.pitch += (now[1] - before[1]) * perPixel;
    }
    fingers.set(event.pointerId, now);
    redraw();
  });
  stage.addEventListener("lostpointercapture", event => event.target === stage && fingers.delete(event.pointerId));
  stage.addEventListener("wheel", event => {
    if (!event.ctrlKey && !stage.contains(document.activeElement)) return; // until it is clicked, the page scrolls
    event.preventDefault();
    look.fov *= Math.exp(clamp(event.deltaY / 100, -0.1, 0.1)); // a wheel sends a few large steps, and a touchpad many small ones
    redraw();
  }, { passive: false });
  const keys = {
    ArrowLeft: { right: -1 }, ArrowRight: { right: 1 }, ArrowUp: { up: 1 }, ArrowDown: { up: -1 },
    "+": { widen: 0.8 }, "=": { widen: 0.8 }, "-": { widen: 1.25 },
  };
  stage.addEventListener("keydown", event => {
    const step = keys[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { right = 0, up = 0, widen = 1 } = step, turn = look.fov / 15;
    Object.assign(look, { heading: look.heading + right * turn, pitch: look.pitch + up * turn, fov: look.fov * widen });
    redraw();
  });
  document.addEventListener("click", async ({ target: { dataset } }) => {
    if (dataset.go) go(Number(dataset.go));
    if (dataset.zoom) {
      look.fov *= Number(dataset.zoom);
      redraw();
    }
    if (dataset.mark) {
      const index = stops.findIndex(stop => stop.marks?.some(mark => mark.id === dataset.mark));
      await go(index);
      look.fov = 50 * degree;
      face(stops[index].marks.find(mark => mark.id === dataset.mark));
    }
  });
  new ResizeObserver(redraw).observe(stage);
  byId("viewer").hidden = false;
  go(0);
})();

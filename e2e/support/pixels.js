export async function findColour(browser, server, message, colour) {
  const bytes = await (await fetch(server.url + message.images[0].url)).arrayBuffer();
  return findColourIn(browser, bytes, message.bundle.page.viewport.width, colour);
}

/**
 * Finds the pixels of a picture that are near a colour. It gives their count and their box in CSS pixels.
 * A blank page does the decoding, so the test needs no image library.
 */
export function findColourIn(browser, bytes, cssWidth, colour) {
  return browser.context.pages()[0].evaluate(
    async ([base64, wanted, viewportWidth]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${base64}`)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      const scale = viewportWidth / image.width;
      const found = { count: 0, share: 0, left: Infinity, top: Infinity, right: 0, bottom: 0 };
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        if (wanted.some((channel, i) => Math.abs(data[pixel * 4 + i] - channel) > 40)) continue;
        const [x, y] = [(pixel % image.width) * scale, Math.floor(pixel / image.width) * scale];
        found.count++;
        found.left = Math.min(found.left, x);
        found.right = Math.max(found.right, x);
        found.top = Math.min(found.top, y);
        found.bottom = Math.max(found.bottom, y);
      }
      return { ...found, share: found.count / (data.length / 4) };
    },
    [Buffer.from(bytes).toString('base64'), colour, cssWidth],
  );
}

export const STROKE_RED = [240, 20, 40];

/** How far the middle of what was found lies from the middle of a box. */
export function distanceFrom(found, box) {
  return Math.hypot(
    (found.left + found.right - box.width) / 2 - box.x,
    (found.top + found.bottom - box.height) / 2 - box.y,
  );
}

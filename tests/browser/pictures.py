"""What a picture that was drawn in the browser must pass in any browser."""

from tests.support import found, man

PICTURES = ["/w/w:1.1/sheet.png", "/download/evening.png", "/download/finale.png", "/entry/1/card.png"]
MARKUP = '</main><img src=x> & "]]>" #50%'
SEEN = """
(() => {
  const picture = document.getElementById("picture");
  const { naturalWidth: width, naturalHeight: height } = picture;
  const sheet = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  sheet.drawImage(picture, 0, 0);
  const pixels = new Uint32Array(sheet.getImageData(0, 0, width, height).data.buffer);
  const hex = (byte) => (byte & 255).toString(16).padStart(2, "0");
  const colour = (pixel) => `#${hex(pixel)}${hex(pixel >> 8)}${hex(pixel >> 16)}`;
  const inked = (from, to) => pixels.subarray(from * width, to * width).some((pixel) => pixel !== pixels[0]);
  return {
    width,
    corners: [0, width - 1, pixels.length - 1].map((at) => colour(pixels[at])),
    colours: [...new Set(pixels)].map(colour),
    ends: inked(height - 100, height - 20) && !inked(height - 20, height),
  };
})()
"""


def check(seen):
    """Ink on light paper, with nothing cut off at the foot and no blank tail."""
    assert seen["width"] == 1080
    assert seen["corners"] == ["#f6f1e6"] * 3
    assert "#1d2a33" in seen["colours"]
    assert seen["ends"]


def crew(name, officers=0):
    return found(
        name, "english", man(f"Captain {name}"), *(man(f"Hand {n}") for n in range(officers)), gold=9000
    )

// Has the browser's WebGL decode the block formats of DDS, BC1 to BC7, as it would for a game.

const [S3TC, RGTC, BPTC] =
  ["WEBGL_compressed_texture_s3tc", "EXT_texture_compression_rgtc", "EXT_texture_compression_bptc"];

// Each has its extension of WebGL, its name there, and how its texel `t` is shown.
const FORMATS = {
  bc1: [S3TC, "COMPRESSED_RGBA_S3TC_DXT1_EXT", "t"],
  bc2: [S3TC, "COMPRESSED_RGBA_S3TC_DXT3_EXT", "t"],
  bc3: [S3TC, "COMPRESSED_RGBA_S3TC_DXT5_EXT", "t"],
  bc4: [RGTC, "COMPRESSED_RED_RGTC1_EXT", "vec4(t.rrr, 1)"],
  bc4s: [RGTC, "COMPRESSED_SIGNED_RED_RGTC1_EXT", "vec4(0.5 + 0.5 * t.rrr, 1)"],
  bc5: [RGTC, "COMPRESSED_RED_GREEN_RGTC2_EXT", "vec4(t.rg, 0, 1)"],
  bc5s: [RGTC, "COMPRESSED_SIGNED_RED_GREEN_RGTC2_EXT", "vec4(0.5 + 0.5 * t.rg, 0, 1)"],
  bc6: [BPTC, "COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT", "vec4(pow(t.rgb, vec3(1.0 / 2.2)), 1)"],
  bc6s: [BPTC, "COMPRESSED_RGB_BPTC_SIGNED_FLOAT_EXT", "vec4(pow(abs(t.rgb), vec3(1.0 / 2.2)), 1)"],
  bc7: [BPTC, "COMPRESSED_RGBA_BPTC_UNORM_EXT", "t"],
};

// One triangle covers the whole picture.
const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }`;

const fragmentShader = (colour) => `#version 300 es
precision highp float;
uniform highp sampler2D blocks;
out vec4 colour;
void main() { vec4 t = texelFetch(blocks, ivec2(gl_FragCoord.xy), 0); colour = ${colour}; }`;

let gl = null;

function makeProgram(colour) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentShader(colour)]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

export function decodeBlocks(format, bytes, width, height) {
  const [extensionName, formatName, colour] = FORMATS[format];
  if (!gl || gl.isContextLost()) gl = document.createElement("canvas").getContext("webgl2");
  const extension = gl?.getExtension(extensionName);
  if (!extension) throw new Error(`this browser has no WebGL that decodes ${format.toUpperCase()}`);
  const [texture, pixels, frame] = [gl.createTexture(), gl.createRenderbuffer(), gl.createFramebuffer()];
  const program = makeProgram(colour);
  const inWholeBlocks = (side) => 4 * Math.ceil(side / 4);

  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, extension[formatName],
    inWholeBlocks(width), inWholeBlocks(height), 0, new Uint8Array(bytes));
  gl.bindRenderbuffer(gl.RENDERBUFFER, pixels);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixels);
  gl.viewport(0, 0, width, height);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const image = new ImageData(width, height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);

  gl.deleteTexture(texture);
  gl.deleteRenderbuffer(pixels);
  gl.deleteFramebuffer(frame);
  gl.deleteProgram(program);
  let hasFailed = false;
  while (gl.getError() !== gl.NO_ERROR) hasFailed = true;
  if (hasFailed) throw new Error("WebGL could not decode it");
  return image;
}

// What three.js's Reflector imports, taken from A-Frame's own copy of three.js. The page's import map leads here.
export const {
  Color, HalfFloatType, Matrix4, Mesh, Plane, ShaderMaterial, UniformsUtils, Vector3, Vector4, WebGLRenderTarget,
} = /** @type {{ AFRAME: { THREE: typeof import('three') } }} */ (/** @type {unknown} */ (window)).AFRAME.THREE;

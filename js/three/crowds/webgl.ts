// Drawing a batch with WebGLRenderer. three.js's own skinning and instancing do the work, under any material. All that
// this adds to a shader is where they get the instance's matrix, its colour and its joint indices.
//
// The records are in a texture because WebGLRenderer uploads attributes once a frame, before it has reached any shadow camera.
import type { Loose } from '../../host';
import { boneReader, isBeforeR160 } from './before-r160';
import { decodeRecord, RECORD_HALVES } from './records';
import { TEXTURE_WIDTH } from './textures';
import type { View } from './views';

/** Every patched material has these very objects. */
const uniforms = { crowdRecords: { value: null as Loose | null }, crowdFirst: { value: 0 }, crowdJoints: { value: 0 } };

/** The `onBeforeCompile` that each material was last given. */
const patches = /* @__PURE__ */ new WeakMap<object, unknown>();

/** No object of three.js's own is both skinned and instanced, so other objects can go on sharing the material. */
function patchShader(source: string, readsBones: boolean): string {
  const { columns, color, palette } = decodeRecord('glsl');
  const [head, tail] = RECORD_HALVES;
  const isCrowd = '#if defined(USE_SKINNING) && defined(USE_INSTANCING)';
  const skinning = '#include <skinning_pars_vertex>';
  return `${isCrowd}
uniform highp usampler2D crowdRecords;
uniform int crowdFirst, crowdJoints;
mat4 crowdMatrix;
vec3 crowdColor;
vec4 crowdSkinIndex;
void readCrowdMember() {
  int texel = 2 * (crowdFirst + gl_InstanceID);
  ivec2 at = ivec2(texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH});
  highp uvec4 ${head} = texelFetch(crowdRecords, at, 0);
  highp uvec4 ${tail} = texelFetch(crowdRecords, at + ivec2(1, 0), 0);
  crowdMatrix = mat4(${columns.join(', ')});
  crowdColor = ${color};
  crowdSkinIndex = skinIndex + float(int(${palette}) * crowdJoints);
}
#define instanceMatrix crowdMatrix
#define instanceColor crowdColor
#define skinIndex crowdSkinIndex
#define main drawCrowdMember
#endif
${readsBones ? source.replace(skinning, [skinning, isCrowd, boneReader(TEXTURE_WIDTH), '#endif'].join('\n')) : source}
${isCrowd}
#undef main
void main() {
  readCrowdMember();
  drawCrowdMember();
}
#endif
`;
}

/** Adds the patch after the material's own `onBeforeCompile`, also when the user has since replaced that. */
function patchMaterial(material: Loose, readsBones: boolean): void {
  const { onBeforeCompile, customProgramCacheKey } = material;
  if (patches.get(material) === onBeforeCompile) return;
  material.onBeforeCompile = function (this: Loose, shader: Loose, renderer: unknown) {
    onBeforeCompile.call(this, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    if (!shader.vertexShader.includes('readCrowdMember')) shader.vertexShader = patchShader(shader.vertexShader, readsBones);
  };
  // three.js's default key is the source of `onBeforeCompile`, which is now the same for all patched materials.
  material.customProgramCacheKey = function (this: Loose) {
    return `${customProgramCacheKey.call(this)}${onBeforeCompile}`;
  };
  material.needsUpdate = true;
  patches.set(material, material.onBeforeCompile);
}

export function prepareWebGLDraw(renderer: Loose, mesh: Loose, material: Loose, view: View, batch: number, jointCount: number): void {
  patchMaterial(material, isBeforeR160(mesh));
  uniforms.crowdRecords.value = view.records.texture!;
  uniforms.crowdFirst.value = view.starts[batch];
  uniforms.crowdJoints.value = jointCount;
  // The renderer sends a material's uniforms again only when the program has changed.
  if (view.countOf(batch)) renderer.state.useProgram(null);
}

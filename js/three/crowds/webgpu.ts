// Drawing a batch with WebGPURenderer, on either of its backends. As under WebGLRenderer, three.js's own skinning and
// instancing do the work. Here the records are the mesh's `instanceMatrix`, and the shader builder is told how to read them.
import { InbetweenError } from '../../engine/errors';
import type { Loose } from '../../host';
import type { Classes } from './classes';
import { decodeRecord, RECORD_HALVES, RECORD_NUMBERS } from './records';
import type { View } from './views';

/** The joints in a palette, by each mesh of any crowd. */
const jointCounts = /* @__PURE__ */ new WeakMap<object, number>();
const bareGeometries = /* @__PURE__ */ new WeakMap<object, object>();
const adaptedBackends = /* @__PURE__ */ new WeakSet<object>();

export function recordAttribute({ BufferAttribute }: Classes, capacity: number): Loose {
  return Object.assign(new BufferAttribute(new Uint32Array(RECORD_NUMBERS * capacity), RECORD_NUMBERS), { isInstancedBufferAttribute: true, meshPerAttribute: 1 });
}

/** A crowd's mesh as a builder is to see it. */
function disguise(mesh: Loose): Loose {
  const { geometry } = mesh;
  if (!bareGeometries.has(geometry)) bareGeometries.set(geometry, Object.create(geometry, { attributes: { value: { position: geometry.attributes.position } } }));
  return Object.create(mesh, {
    // For a geometry with many attributes, three.js would tie the shader to one instanceMatrix. A crowd has one for each camera.
    geometry: { value: bareGeometries.get(geometry) },
    // Instancing takes any truthy flag. Morphing takes only `true` to mean that each instance has weights of its own.
    isInstancedMesh: { value: 1 },
  });
}

/** A builder asks for the name of each attribute that it reads. This has it given expressions in place of some names. */
function adaptBuilder(builder: Loose, jointCount: number, language: 'glsl' | 'wgsl'): void {
  const { columns, color, palette } = decodeRecord(language);
  const { object, getAttribute, getBufferAttributeFromNode, buildCode } = builder;
  let [readsSkin, readsRecords] = [false, false];
  builder.object = disguise(object);
  builder.getAttribute = (name: string, type: string) => {
    const attribute = getAttribute.call(builder, name, type);
    if (name !== 'skinIndex') return attribute;
    readsSkin = true;
    return { name: `(${attribute.name} + ${builder.getType(type)}(${palette} * ${jointCount}u))` };
  };
  builder.getBufferAttributeFromNode = (node: Loose, ...given: unknown[]) => {
    const property = node.referenceNode?.property;
    if (property === 'instanceColor') return { name: color };
    if (property === 'previousInstanceMatrix') return { name: columns[node.bufferOffset / 4] };
    if (property !== 'instanceMatrix') return getBufferAttributeFromNode.call(builder, node, ...given);
    readsRecords = true;
    const column = node.bufferOffset / 4;
    if (RECORD_HALVES[column]) getBufferAttributeFromNode.call(builder, node, 'uvec4', RECORD_HALVES[column]);
    return { name: columns[column] };
  };
  builder.buildCode = () => {
    if (readsSkin && !readsRecords) throw new InbetweenError('unsupported', 'a crowd under WebGPURenderer needs three.js r188 or later');
    buildCode.call(builder);
  };
}

function adaptBackend(backend: Loose): void {
  const { createNodeBuilder } = backend;
  adaptedBackends.add(backend);
  backend.createNodeBuilder = (object: Loose | null, ...given: unknown[]) => {
    const builder = createNodeBuilder.call(backend, object, ...given);
    if (jointCounts.has(object!)) adaptBuilder(builder, jointCounts.get(object!)!, backend.isWebGPUBackend ? 'wgsl' : 'glsl');
    return builder;
  };
}

/** Returns the attribute that holds the batch's records. */
export function prepareWebGPUDraw({ backend }: Loose, mesh: Loose, classes: Classes, view: View, batch: number, jointCount: number): Loose {
  if (!adaptedBackends.has(backend)) adaptBackend(backend);
  if (!jointCounts.has(mesh)) {
    jointCounts.set(mesh, jointCount);
    // For motion vectors, the last frame's pose and place are the present ones: a member has another instance in each frame.
    const { skeleton } = mesh;
    Object.defineProperties(skeleton, { previousBoneMatrices: { get: () => null, set() {} }, previousBoneTexture: { get: () => skeleton.boneTexture } });
    // The renderer shares a shader among geometries whose attributes have the same names, and this shader holds the count.
    mesh.geometry.setAttribute(`crowdOf${jointCount}Joints`, mesh.geometry.attributes.skinIndex);
  }
  const count = view.countOf(batch);
  let stream = view.attributes[batch];
  if (!(stream?.attribute.count >= count)) {
    stream?.attribute.dispose?.();
    stream = view.attributes[batch] = { attribute: recordAttribute(classes, 2 * count + 1), isCurrent: false };
  }
  const { attribute } = stream;
  if (!stream.isCurrent && count) {
    attribute.array.set(view.records.texture!.image.data.subarray(RECORD_NUMBERS * view.starts[batch], RECORD_NUMBERS * view.starts[batch + 1]));
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(0, RECORD_NUMBERS * count);
    attribute.needsUpdate = stream.isCurrent = true;
  }
  return attribute;
}

// What each camera sees of a crowd. A view is worked out when a renderer first draws with it, and kept until anything changes.
import { BATCH_COUNT, BATCH_EXACT, MAX_CAMERAS, MAX_PALETTES } from '../../engine/exports';
import type { Loose } from '../../host';
import { withArrays } from '../models/exports';
import type { Members } from './members';
import { RECORD_NUMBERS } from './records';
import { FLOAT_TEXELS, INTEGER_TEXELS, StreamTexture, wasmTexture } from './textures';

/** The joints of one view's exact palettes: 64 MB, in a texture 4,096 texels high. */
const MAX_EXACT_JOINTS = 2 ** 20;

/** In a crowd of this many members or fewer, sharing palettes would save too little to be worth any error. */
const FEW_MEMBERS = 64;

/** A view is freed when other cameras have had this many turns since its own last turn. */
const IDLE_TURNS = 64;

/** The members that one camera draws, in batches. */
export class View {
  /** An inb_selection. */
  readonly starts = new Uint32Array(BATCH_COUNT + 1);
  readonly records: StreamTexture;
  readonly palettes: StreamTexture;
  /** For WebGPURenderer: an attribute for each batch, and whether that holds the present records. */
  readonly attributes: { attribute: Loose; isCurrent: boolean }[] = [];
  /** All that it was worked out from. */
  inputs: readonly number[] = [];
  lastTurn = 0;

  constructor({ classes, engine }: Members) {
    this.records = new StreamTexture(classes, engine, INTEGER_TEXELS);
    this.palettes = new StreamTexture(classes, engine, FLOAT_TEXELS);
  }

  countOf(batch: number): number {
    return this.starts[batch + 1] - this.starts[batch];
  }

  dispose(): void {
    this.records.dispose();
    this.palettes.dispose();
    this.attributes.forEach(({ attribute }) => attribute.dispose?.());
  }
}

function camerasOf(camera: Loose): Loose[] {
  return camera.isArrayCamera && camera.cameras.length ? camera.cameras : [camera];
}

export class Views {
  /** Where each level of detail after the first begins. */
  readonly distances: number[] = [];
  /** In pixels. */
  tolerance: number;
  private readonly byCamera = new Map<Loose, View>();
  private turn = 0;
  private shared: Loose | undefined = undefined;
  private sharedVersion = 0;
  private readonly matrix: Loose;
  private readonly vector: Loose;

  constructor(private readonly members: Members, readonly jointCount: number) {
    this.tolerance = members.count > FEW_MEMBERS ? 1 : 0;
    this.matrix = new members.classes.Matrix4();
    this.vector = new members.classes.Vector3();
  }

  /** The texture of the shared palettes. */
  get sharedPalettes(): Loose {
    const { engine, id, classes } = this.members;
    engine.wasm.crowd_describe(id);
    if (engine.result(2) !== this.sharedVersion) {
      const [address, count, version] = engine.results(3);
      this.shared?.dispose();
      this.shared = wasmTexture(classes, engine, FLOAT_TEXELS, 16 * this.jointCount * count, address);
      this.sharedVersion = version;
    }
    return this.shared!;
  }

  /**
   * `camera` culls the members. `viewer` decides their detail, in a picture `height` pixels high; it differs from `camera`
   * for a shadow map, so that a shadow has its member's own pose. `space` is the crowd's world matrix.
   */
  viewOf(camera: Loose, viewer: Loose, height: number, space: Loose): View {
    const { members, matrix, vector } = this;
    members.refresh();
    const cameras = camerasOf(camera);
    const frusta = cameras.length > MAX_CAMERAS ? [] : cameras;
    const eyes = camerasOf(viewer).slice(0, MAX_CAMERAS);
    const scale = space.getMaxScaleOnAxis();
    const inputs: number[] = [];
    for (const { projectionMatrix, matrixWorldInverse } of frusta) {
      inputs.push(...matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse).multiply(space).elements);
    }
    matrix.copy(space).invert();
    for (const { projectionMatrix: { elements }, matrixWorld, viewport } of eyes) {
      const { x, y, z } = vector.setFromMatrixPosition(matrixWorld).applyMatrix4(matrix);
      const isParallel = elements[11] === 0;
      const pixels = (Math.abs(elements[5]) * Math.max(viewport?.w ?? 0, height, 1)) / 2;
      inputs.push(x, y, z, isParallel ? (pixels * scale) / matrixWorld.getMaxScaleOnAxis() : pixels, +isParallel);
    }
    for (const distance of this.distances) inputs.push(distance / scale);
    inputs.push(this.tolerance, members.version);

    const view = this.takeTurn(camera);
    if (inputs.length !== view.inputs.length || inputs.some((number, i) => number !== view.inputs[i])) {
      this.select(view, inputs, frusta.length, eyes.length);
      view.inputs = inputs;
    }
    return view;
  }

  dispose(): void {
    for (const view of this.byCamera.values()) view.dispose();
    this.byCamera.clear();
    this.shared?.dispose();
  }

  /** WebGPURenderer may draw for one camera in the middle of another's pass, so each camera has buffers of its own. */
  private takeTurn(camera: Loose): View {
    const { byCamera } = this;
    const view = byCamera.get(camera) ?? new View(this.members);
    if (view.lastTurn && view.lastTurn === this.turn) return view;
    view.lastTurn = ++this.turn;
    byCamera.set(camera, view);
    for (const [other, idle] of byCamera) {
      if (this.turn - idle.lastTurn <= IDLE_TURNS) continue;
      idle.dispose();
      byCamera.delete(other);
    }
    return view;
  }

  private select(view: View, inputs: number[], frusta: number, eyes: number): void {
    const { engine, id } = this.members;
    const { starts, records, palettes } = view;
    const mostExact = Math.min(MAX_PALETTES, Math.floor(MAX_EXACT_JOINTS / this.jointCount));
    const selection = withArrays(engine, [new Float64Array(inputs)], ([numbers]) =>
      engine.wasm.crowd_select(id, numbers, frusta, eyes, this.distances.length + 1, this.tolerance, mostExact)) >>> 2;
    // A camera or a crowd whose matrix is not finite shows nothing, as for any mesh.
    if (selection) starts.set(engine.sync().u32.subarray(selection, selection + starts.length));
    else starts.fill(0);
    records.renew(RECORD_NUMBERS * starts[BATCH_COUNT]);
    palettes.renew(16 * this.jointCount * (starts[BATCH_COUNT] - starts[BATCH_EXACT]));
    if (selection) engine.wasm.crowd_write(id, records.address, palettes.address);
    view.attributes.forEach((each) => (each.isCurrent = false));
  }
}

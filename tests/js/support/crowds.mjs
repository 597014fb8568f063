// Reads a crowd as its user can.
import { Matrix4 } from 'three';

/** The numbers of the matrices of these nodes, on each member in turn. */
export function jointsOf(crowd, names = ['RightHand', 'LeftFoot', 'Head']) {
  return Array.from({ length: crowd.count }, (_, member) => names.map((name) => crowd.getJointMatrixAt(member, name, new Matrix4()).elements)).flat(2);
}
